#pragma once

#include <string>
#include <string_view>

#include "grader/model/problem.hpp"

/// All that judging and explaining need of a problem, as text. Paths are written as they stand.
namespace grader {

std::string encode_problem(Problem problem);

/// Throws Error("bad_bundle").
Problem decode_problem(std::string_view text);

}  // namespace grader
