#pragma once

#include "grader/model/run_report.hpp"
#include "grader/report/style.hpp"

namespace grader {

/// What follows a program's output: the compiler's messages, or its standard error and how it ended.
std::string run_for_people(const RunReport& run, const Style& style);

}  // namespace grader
