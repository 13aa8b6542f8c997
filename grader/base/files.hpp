#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "grader/base/fd.hpp"

namespace grader {

/// Reads a file that the user named. Throws InputError if it is missing, unreadable, special or over `limit` bytes.
std::string read_file(const fs::path& path, std::size_t limit);

/// The first `limit` bytes, or nothing if the file cannot be read.
std::optional<std::string> try_read_file(const fs::path& path, std::size_t limit = std::size_t{1} << 20);

/// Creates or replaces a file, and makes the folders above it. Not atomic: see AtomicFile.
void write_file(const fs::path& path, std::string_view content, mode_t mode = 0644);

/// Makes a folder and those above it; `mode` is for the folder itself, if it is new.
void make_directories(const fs::path& path, mode_t mode = 0777);

/// Removes all that is in a folder, whatever its depth and permissions, following no link.
bool empty_directory(int directory) noexcept;

/// Removes a file or a folder in the same way. True if nothing is left.
bool remove_tree(const fs::path& path) noexcept;

/// A file that appears whole on commit(), or not at all. A device or pipe such as /dev/stdout is written directly.
class AtomicFile {
public:
    explicit AtomicFile(fs::path path, mode_t mode = 0666);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    void write(std::string_view bytes);
    void commit();

private:
    fs::path path_;
    fs::path draft_;
    Fd file_;
    std::string pending_;
};

/// A private folder that is removed with its owner.
class TempDir {
public:
    /// Beneath `parent`, by default $TMPDIR or /tmp.
    explicit TempDir(const fs::path& parent = {});
    TempDir(TempDir&& other) noexcept : path_(std::exchange(other.path_, {})) {}
    TempDir& operator=(TempDir&& other) noexcept {
        std::swap(path_, other.path_);
        return *this;
    }
    ~TempDir();

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

fs::path temp_directory();

/// An empty file in the temporary folder that is gone when it is closed, however the process ends.
Fd make_nameless_file();

}  // namespace grader
