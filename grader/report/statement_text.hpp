#pragma once

#include <string>
#include <string_view>

#include "grader/report/style.hpp"

namespace grader {

/// Passes each formula of a Markdown text, with its dollar signs, through `change`. Code and prices are left alone.
std::string replace_math(std::string_view text, std::string (*change)(std::string_view math));

/// A statement in "md", "tex", "html" or "txt" for a terminal. The commonest markup becomes plain symbols; what is not
/// known stays as it was written.
std::string statement_for_people(std::string_view text, std::string_view format, const Style& style);

}  // namespace grader
