#pragma once

#include <vector>

#include "grader/compile/languages.hpp"

/// Finding a language's tools among the host's files.
namespace grader {

/// The executables that the row's `tools` name, in PATH's order, each file once.
std::vector<fs::path> tools_on_path(const Language& language);

/// Changes whenever one of the files does, or what a version manager's shim among them would start.
std::string stamp_of(const Words& files);

/// What a version manager's shim would start; any other tool as it is. A shim is the user's own program, and is asked
/// outside the sandbox.
fs::path tool_behind_shim(const fs::path& found, const Language& language, const std::stop_token& stop);

/// Empty if it does not exist.
fs::path without_links(const fs::path& path);
bool is_executable_file(const fs::path& path);

/// What a box must show, besides the system's folders, for the tool to work. Never a whole home folder.
Words paths_needed_by(const fs::path& tool, const Language& language);

}  // namespace grader
