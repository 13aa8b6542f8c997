#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/model/problem.hpp"

namespace grader {

struct StatementHtml {
    std::string html;
    std::vector<std::string> notes;  ///< What is missing from it, and why.
    std::string failure;             ///< If not empty, why `html` only shows the source.
};

/// The text of a statement in "md", "tex", "html" or "txt" as HTML that is safe to insert into a page;
/// docs/schemas/problem.schema.json describes it. The constants of Markdown must be filled in already.
StatementHtml statement_html(const Problem& problem, const Statement& statement, std::string_view text);

}  // namespace grader
