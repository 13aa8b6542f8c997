#pragma once

#include <string>

#include "grader/model/failure_groups.hpp"
#include "grader/report/style.hpp"

namespace grader {

/// The verdict, the small failing input with the difference marked, and the cause with the user's own line.
std::string explanation_for_people(const Explanation& explanation, const Style& style);

/// The same without the verdict.
std::string findings_for_people(const Explanation& explanation, const Style& style);

/// Who fails on which input, for a batch that was explained.
std::string failure_groups_for_people(const Gradebook& book, const Style& style);

}  // namespace grader
