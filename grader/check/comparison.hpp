#pragma once

#include <optional>
#include <string_view>

#include "grader/check/difference.hpp"
#include "grader/model/problem.hpp"

namespace grader {

/// The default comparison, token by token: nothing if the output is right. It takes constant memory whatever the size
/// of a file or a token, and leaves the files' positions alone.
std::optional<Difference> first_difference(int answer, int output, const Comparison& rules);
std::optional<Difference> first_difference(std::string_view answer, std::string_view output, const Comparison& rules);

}  // namespace grader
