#pragma once

#include "grader/problem/load.hpp"
#include "grader/strengthen/strengthen.hpp"

namespace grader {

/// Writes the new tests into `folder` as NAME.in and NAME.ans, and sets their `saved_as`. If that is the problem's own
/// folder, they go where and how its format keeps tests. Throws InputError, leaving nothing behind, if the problem
/// would not then have them, as when its settings list the tests.
void save_tests(Strengthening& result, const Problem& problem, const LoadOptions& options, const fs::path& folder);

}  // namespace grader
