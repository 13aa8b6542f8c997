#pragma once

#include <functional>
#include <set>

#include "grader/base/error.hpp"
#include "grader/report/export.hpp"

/// Files that are written as one zip, or into a folder.
namespace grader {

using FileVisitor = std::function<void(const std::string& path, std::string_view content)>;

/// Calls its argument with each file.
using FileSet = std::function<void(const FileVisitor&)>;

void write_zip(const FileSet& files, const TextSink& sink);

/// Into a folder, which is made if need be, or into one zip if the name ends in ".zip".
void write_files(const FileSet& files, const fs::path& target);
bool is_zip_target(const fs::path& target);

/// A user's text as a name that is safe on any system, and unlike any in `taken` even where letter case does not count.
std::string unique_file_name(std::string_view text, std::set<std::string>& taken);

}  // namespace grader
