#pragma once

#include "grader/intake/roster.hpp"

/// The column of a grade sheet that takes an assignment's grades.
namespace grader::intake {

/// By `wanted`, which is a heading or a part of one; else the only one, or the one called `assignment`. Throws
/// InputError("bad_column").
std::size_t find_grade_column(const Roster& sheet, std::string_view wanted, std::string_view assignment);

/// The column's full grade as the sheet writes it: in the heading, beside it, or in a row of points. Empty if nowhere.
std::string maximum_of_column(const Roster& sheet, std::size_t column);

}  // namespace grader::intake
