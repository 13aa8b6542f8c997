#pragma once

#include "grader/base/error.hpp"
#include "grader/model/explanation.hpp"

namespace grader {

/// Throws InputError unless `folder` is, or can be made, a folder that we may write to. Makes nothing.
void check_folder_for_tests(const fs::path& folder);

/// Writes NAME.in and NAME.ans, with a name made from the input so that no other test is replaced. Returns the first.
fs::path save_as_test(const Counterexample& example, const fs::path& folder);

}  // namespace grader
