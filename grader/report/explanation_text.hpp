#pragma once

#include <string>

#include "grader/model/explanation.hpp"
#include "grader/report/style.hpp"

namespace grader {

/// The verdict, the small failing input with the difference marked, and the cause with the user's own line.
std::string explanation_for_people(const Explanation& explanation, const Style& style);

}  // namespace grader
