#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "grader/codec/json.hpp"

namespace grader {

/// Any bytes as text in an element or a quoted attribute. Control characters become escapes such as \x1b.
std::string html_text(std::string_view text);

/// Fills in one top-level section of a page, so that a page of any length is written in flat memory. In `values`, null
/// and the empty string count as false.
using HtmlTemplate = std::function<std::string(const std::string& section, const Json& values)>;

/// A Mustache file of templates/. What it returns is for one thread.
HtmlTemplate load_html_template(const std::string& name);

}  // namespace grader
