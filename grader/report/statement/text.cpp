#include "grader/report/statement/text.hpp"

#include "grader/base/text.hpp"

namespace grader {
namespace {

/// They would only take pandoc's time. In safe HTML, a '<' always starts a tag.
std::string without_picture_data(std::string_view html) {
    constexpr std::string_view start = "<img src=\"";
    std::string rest;
    for (std::size_t at = 0; (at = html.find(start)) != std::string_view::npos;) {
        rest.append(html.substr(0, at + start.size())) += "picture";
        html.remove_prefix(std::min(html.find('"', at + start.size()), html.size()));
    }
    return rest.append(html);
}

/// Mathematics is set with spaces of many widths, which a terminal lacks.
std::string with_plain_spaces(std::string text) {
    for (const char* space : {"\u00a0", "\u2000", "\u2001", "\u2004", "\u2005", "\u2008", "\u2009", "\u205f"})
        text = replace_all(text, space, " ");
    text = replace_all(replace_all(text, "\u2006", " "), "\u200a", "");
    return replace_all(text, "\u2061", "");
}

}  // namespace

Conversion statement_for_people(std::string_view html, std::span<const std::string> examples, const Style& style) {
    constexpr std::string_view heading = "{{heading}}";
    const Conversion plain = convert_with_pandoc(without_picture_data(html), "html", "plain", "text.lua");
    if (!plain.failure.empty()) return plain;
    const std::string lines = printable(with_plain_spaces(plain.text));
    std::string shown;
    const auto show_examples = [&](std::size_t most) {
        for (; most > 0 && !examples.empty(); --most, examples = examples.subspan(1))
            shown += (shown.empty() || shown.ends_with("\n\n") ? "" : "\n") + examples.front();
    };
    for (const std::string_view line : split(lines, '\n')) {
        if (trim(line) == "{{nextsample}}" || trim(line) == "{{remainingsamples}}") {
            show_examples(has_text(line, "next") ? 1 : examples.size());
        } else if (has_text(line, heading)) {
            shown += style.bold(replace_all(line, heading, "")) + "\n";
        } else if (!line.empty() || !shown.ends_with("\n\n")) {
            shown.append(line) += '\n';
        }
    }
    if (shown.ends_with("\n\n")) shown.pop_back();
    show_examples(examples.size());
    return {shown};
}

}  // namespace grader
