#pragma once

#include "grader/model/problem.hpp"

namespace grader {

/// Adds the tests of a plain folder, as "own/NAME". They are checked as the problem's last test is, and earn no points.
/// Throws InputError if the folder cannot be used, or an input has no answer and the problem no reference.
void add_own_tests(const fs::path& folder, Problem& problem);

/// Whether add_own_tests() added it.
bool is_own_test(const TestCase& test);

}  // namespace grader
