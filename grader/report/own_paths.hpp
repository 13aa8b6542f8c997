#pragma once

#include "grader/model/report.hpp"
#include "grader/model/source.hpp"

namespace grader {

/// Puts `folder` before each place in a compiler's or a runtime's messages that names one of the source's files, so
/// that a terminal or an editor can open it. Quoted lines of code stay as they are.
std::string with_own_paths(std::string_view messages, const Source& source, const fs::path& folder);

/// The same for a report's compile log and error output.
Report with_own_paths(Report report, const Source& source, const fs::path& folder);

}  // namespace grader
