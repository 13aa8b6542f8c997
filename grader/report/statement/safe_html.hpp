#pragma once

#include <string>
#include <string_view>

#include "grader/report/statement/files.hpp"
#include "grader/report/statement/formulas.hpp"

namespace grader {

/// A stranger's HTML, written anew so that it runs and loads nothing. No tag is passed on: each that is on a list of
/// harmless ones is spelt again, with a few attributes, and every other '<' becomes text, as in "a vector<int>".
/// Pictures are embedded. Nesting is left to the browser, since no element on the list changes how its content is read.
std::string safe_html(std::string_view html, Formulas& formulas, StatementFiles& files);

}  // namespace grader
