#pragma once

#include "grader/model/problem.hpp"

namespace grader {

/// Writes a small, complete ICPC package into `folder`, whole or not at all. Throws InputError unless the folder is new
/// or empty. `kind` is "plain", "checker", "interactive" or "subtasks".
ProblemSummary write_skeleton(const fs::path& folder, std::string_view kind = "plain");

}  // namespace grader
