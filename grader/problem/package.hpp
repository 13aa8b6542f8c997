#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/base/error.hpp"
#include "grader/base/paths.hpp"
#include "grader/problem/yaml.hpp"

namespace grader {

inline constexpr std::size_t max_package_entries = 200'000;
inline constexpr std::size_t max_package_tests = 50'000;
inline constexpr std::size_t max_settings_bytes = 1 * MiB;

/// A problem's folder, which a stranger may have made: every path in it is reached through listings that were checked
/// for links that lead outside. Paths are relative, with '/'. Each folder is listed once. For one thread.
class Package {
public:
    enum class Kind { Absent, File, Folder, OutsideLink, Unusable };

    struct Entry {
        std::string name;
        Kind kind = Kind::Absent;
    };

    /// `origin` is the folder or archive as the user knows it.
    Package(const fs::path& root, fs::path origin);

    /// Whether a program that includes testlib.h gets one from outside the package.
    bool seeks_testlib = true;

    [[nodiscard]] const fs::path& root() const { return root_; }
    [[nodiscard]] const fs::path& origin() const { return origin_; }

    /// Sorted by name; empty if there is no such folder.
    const std::vector<Entry>& list(std::string_view folder);

    /// Throws for a link that leaves the package or leads nowhere, and for a special file.
    Kind kind(std::string_view path);
    /// As kind(), but reports those instead.
    Kind peek(std::string_view path);
    bool has_file(std::string_view path) { return kind(path) == Kind::File; }
    bool has_folder(std::string_view path) { return kind(path) == Kind::Folder; }

    /// The files beneath a folder, relative to it and sorted, without hidden ones.
    std::vector<std::string> files_beneath(std::string_view folder);

    /// The full path of a file or folder that must exist.
    fs::path locate(std::string_view path);
    std::string read(std::string_view path, std::size_t limit);
    /// Null if there is no such file.
    Yaml yaml(std::string_view path);

    /// The path as messages give it.
    [[nodiscard]] std::string shown(std::string_view path) const;
    /// These throw InputError: "bad_problem" and "unsupported_problem".
    [[noreturn]] void fail(std::string_view path, std::string_view cause) const;
    [[noreturn]] void unsupported(std::string_view path, std::string_view feature, std::string_view remedy = "") const;

private:
    std::vector<Entry> read_folder(std::string_view folder);
    [[nodiscard]] Kind kind_on_disk(const fs::path& path) const;

    fs::path root_;
    fs::path origin_;
    std::map<std::string, std::vector<Entry>, std::less<>> listings_;
    std::size_t entries_seen_ = 0;
    std::uint64_t bytes_read_ = 0;
};

/// What operating systems and editors leave in folders.
bool is_litter(std::string_view name);

}  // namespace grader
