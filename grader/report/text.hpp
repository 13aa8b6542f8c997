#pragma once

#include <string>

#include "grader/model/report.hpp"
#include "grader/report/style.hpp"

namespace grader {

/// A report for people: the verdict, time and memory, and what is known of a failure.
std::string report_for_people(const Report& report, const Style& style);

/// `title`, and where the excerpt starts if that is not the beginning.
std::string excerpt_title(std::string_view title, const Excerpt& excerpt);

/// A titled, indented block of a program's input or output: `max_lines` lines, around the difference if it has one.
std::string excerpt_for_people(std::string_view title, const Excerpt& excerpt, const Style& style,
                               std::size_t max_lines = 12);

}  // namespace grader
