#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/base/error.hpp"
#include "grader/base/units.hpp"

namespace grader {

struct SourceFile {
    std::string path;     ///< Relative, with '/' and no "..".
    std::string content;  ///< The bytes as they were saved.

    bool operator==(const SourceFile&) const = default;
};

/// A submission, or one of a problem's own programs, before it is built.
struct Source {
    std::string name;  ///< For people: the name of the file or folder.
    std::vector<SourceFile> files;
    std::string language;     ///< An id such as "cpp" or "cpp20"; empty to go by the files.
    std::string entry_point;  ///< A main file or class; empty to find it.
    std::string encoding;     ///< Of files that are neither UTF-8 nor marked by a BOM; empty if it was not stated.

    bool operator==(const Source&) const = default;
};

inline constexpr std::size_t max_source_file_bytes = 2 * MiB;
inline constexpr std::size_t max_source_bytes = 8 * MiB;
inline constexpr std::size_t max_source_files = 256;
inline constexpr std::size_t max_executable_bytes = 256 * MiB;

bool is_native_executable(std::string_view content);

/// By its extension: a file that C and C++ sources include.
bool is_header_name(std::string_view path);

/// Reads a file, or a folder's files. From a folder it leaves out hidden entries, IDE and build folders, and links that
/// lead outside `boundary` (by default the folder itself). Throws InputError as check_source does.
Source read_source(const fs::path& path, const fs::path& boundary = {});

/// Throws InputError if the source is empty, past a limit above, or has a path that is unsafe or repeated.
void check_source(const Source& source);

/// A file's name is part of what is compiled. Under one neutral name, a class's copies of a source share one build.
Source with_neutral_name(Source source);

/// Undoes that, for a problem whose own code may name the file.
Source with_own_name(Source source);

/// SHA-256: of the content for a single file, else over the paths and contents.
std::string digest_of(const Source& source);

}  // namespace grader
