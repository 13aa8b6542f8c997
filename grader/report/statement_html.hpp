#pragma once

#include <string>
#include <string_view>

#include "grader/base/error.hpp"

namespace grader {

/// A Markdown statement as HTML that is safe to insert into a page: raw HTML stays text, no link is a script, and it
/// loads nothing. Pictures beneath `folder` are embedded, and any other becomes a link. Mathematics between dollar
/// signs comes out untouched in <code class="math">.
std::string markdown_to_safe_html(std::string_view markdown, const fs::path& folder);

}  // namespace grader
