#pragma once

#include <span>
#include <string>
#include <string_view>

#include "grader/report/statement/pandoc.hpp"
#include "grader/report/style.hpp"

namespace grader {

/// What statement_html gave, for a terminal: tables in columns, mathematics in Unicode as far as that goes, and the
/// names of pictures. Each of `examples`, which are ready to print, stands where the statement wants it or at the end.
Conversion statement_for_people(std::string_view html, std::span<const std::string> examples, const Style& style);

}  // namespace grader
