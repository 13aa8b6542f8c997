#pragma once

#include <string>
#include <string_view>

#include "grader/intake/layout.hpp"

/// What browsers and Canvas add to the name of a file that they have seen before.
namespace grader::intake {

/// "sum" for the stems "sum (1)" and "sum(1)" and, if the file is from Canvas, "sum-1". A problem's id stays whole.
std::string_view without_copy_mark(std::string_view stem, bool from_canvas, const ProblemNames& problems);

/// Gives files in people's own folders and hand-ins the names that their other files import them by.
void undo_renaming(Collection& collection, const LayoutRules& rules);

}  // namespace grader::intake
