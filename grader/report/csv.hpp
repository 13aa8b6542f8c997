#pragma once

#include <span>
#include <string>
#include <string_view>

namespace grader {

/// Starts a file, so that Excel reads it as UTF-8.
inline constexpr std::string_view csv_start = "\xEF\xBB\xBF";

/// Any bytes as one cell that no spreadsheet takes for a formula.
std::string csv_text(std::string_view text);

/// A number as one cell, with at most six decimals.
std::string csv_number(double value);

/// Joins cells that the two above made, and ends the line.
std::string csv_row(std::span<const std::string> cells);

}  // namespace grader
