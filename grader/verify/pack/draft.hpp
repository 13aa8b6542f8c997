#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/error.hpp"
#include "grader/codec/json.hpp"

namespace grader {

/// The files of a package that is being put together, by their paths in it.
class PackageDraft {
public:
    /// Throws InputError if the format does not allow the path, or if it is taken.
    void add(const std::string& path, std::string content, bool executable = false);
    void add_copy(const std::string& path, const fs::path& file);
    void add_yaml(const std::string& path, const Json& value);

    /// `path` made acceptable to the format, and numbered if a file or folder has that path already.
    [[nodiscard]] std::string free_path(std::string_view path) const;

    /// In the order of their paths, all beneath `folder`.
    void write_zip(const fs::path& target, const std::string& folder, const std::stop_token& stop) const;

    std::vector<std::string> warnings;

private:
    struct Entry {
        std::string content;
        fs::path file;
        bool executable = false;
    };

    void insert(const std::string& path, Entry entry);
    [[nodiscard]] bool taken(const std::string& path) const;

    std::map<std::string, Entry> entries_;
};

/// With '_' for each character that the format does not allow where it stands.
std::string conforming_path(std::string_view path);

/// As the format wants text: UTF-8 with LF and a final line break. Bytes that are not text stay as they are.
std::string conforming_text(const std::string& bytes);

/// Throws InputError("cannot_pack"); `what` is something that the format cannot express.
[[noreturn]] void refuse_to_pack(std::string_view what);

}  // namespace grader
