#pragma once

#include <string>
#include <string_view>

#include "grader/report/statement/files.hpp"
#include "grader/report/statement/pandoc.hpp"

namespace grader {

/// A statement's LaTeX with its constants filled in and the files that it includes in their places.
std::string whole_latex(std::string_view text, const Problem& problem, StatementFiles& files);

/// HTML that is not yet safe. A command that pandoc does not know keeps its text, and is named in the files' notes.
Conversion latex_to_html(const std::string& latex, StatementFiles& files);

/// The setter's comments are not for those who solve the problem.
std::string without_latex_comments(std::string_view latex);

}  // namespace grader
