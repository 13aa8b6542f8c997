#pragma once

#include <string_view>

#include "grader/model/problem.hpp"
#include "grader/problem/package.hpp"

namespace grader {

/// Adds the files in `folder` named as in problem.md, statement.ko.tex or description.md. English is assumed.
void add_statements(Package& package, std::string_view folder, Problem& problem);

}  // namespace grader
