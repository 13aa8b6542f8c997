#pragma once

#include <string>
#include <string_view>

#include "grader/base/error.hpp"

/// Paths as text. Nothing here looks at the disk.
namespace grader {

/// "a/b", or "b" if `folder` is empty.
std::string path_in(std::string_view folder, std::string_view name);

/// Of "a/b.c": "a", "b.c", "b" and ".c". A dot that starts a name starts no extension.
std::string_view folder_of(std::string_view path);
std::string_view name_of(std::string_view path);
std::string_view stem_of(std::string_view path);
std::string_view extension_of(std::string_view path);
std::string lower_extension_of(std::string_view path);

/// Whether `path` is `folder` or lies beneath it. Resolve links and ".." first.
bool is_within(const fs::path& path, const fs::path& folder);

}  // namespace grader
