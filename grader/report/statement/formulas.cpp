#include "grader/report/statement/formulas.hpp"

#include <algorithm>
#include <utility>

#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr std::size_t max_formula_bytes = 4000;
constexpr std::size_t max_code_span_bytes = 64'000;

/// U+FDD0, which Unicode keeps for a program's own use. A placeholder is a number between two of them.
constexpr std::string_view placeholder_edge = "\xEF\xB7\x90";

struct Fence {
    std::string_view open;
    std::string_view close;
    bool displayed;
};

/// Polygon writes three dollar signs for one.
constexpr Fence fences[] = {{"$$$$$$", "$$$$$$", true}, {"$$$", "$$$", false}, {"$$", "$$", true},
                            {"$", "$", false},          {"\\(", "\\)", false}, {"\\[", "\\]", true}};

/// What the fence at the start of `text` encloses; empty if that is no formula, as in "$5 and $10".
std::string_view enclosed_by(const Fence& fence, std::string_view text) {
    text = text.substr(fence.open.size(), max_formula_bytes);
    std::size_t end = 0;
    while (end < text.size() && !text.substr(end).starts_with(fence.close)) end += text[end] == '\\' ? 2U : 1U;
    if (end == 0 || end >= text.size()) return "";
    const std::string_view inside = text.substr(0, end);
    const bool prices = fence.open == "$" && (is_space(inside.front()) != is_space(inside.back()) ||
                                              (end + 1 < text.size() && is_digit(text[end + 1])));
    const bool broken = has_text(inside, "\n\n") || has_text(inside, "`") || has_text(inside, "</");
    // A command shows that it is TeX, however it is spaced.
    return broken || (prices && !has_text(inside, "\\")) ? "" : inside;
}

/// Of the code span or fenced block that starts `text`; if it is never closed, of its fence.
std::size_t code_length(std::string_view text) {
    const std::string_view fence = text.substr(0, text.find_first_not_of(text[0]));
    const std::size_t close = text.substr(0, max_code_span_bytes).find(fence, fence.size());
    return fence.size() + (close == std::string_view::npos ? 0 : close);
}

}  // namespace

std::string without_markup(std::string_view html) {
    return replace_all(replace_all(replace_all(html, "<", "&lt;"), ">", "&gt;"), "\"", "&quot;");
}

std::string formula_html(std::string_view tex, bool displayed) {
    const std::string fence = displayed ? "$$" : "$";
    return "<code class=\"math\">" + fence + without_markup(tex) + fence + "</code>";
}

std::string Formulas::take_from(std::string_view text, bool markdown) {
    std::string rest;
    while (!text.empty()) {
        // In Markdown, "\[" is how one writes a bracket.
        const auto* fence = std::find_if(std::begin(fences), std::end(fences) - (markdown ? 1 : 0),
                                         [&](const Fence& each) { return text.starts_with(each.open); });
        const bool fenced = fence < std::end(fences) - (markdown ? 1 : 0);
        const std::string_view tex = fenced ? enclosed_by(*fence, text) : "";
        std::size_t length = text[0] == '\\' ? 2 : 1;
        if (markdown && (text[0] == '`' || text.starts_with("~~~"))) length = code_length(text);
        if (tex.empty()) {
            rest += text.substr(0, length);
        } else {
            length = fence->open.size() + tex.size() + fence->close.size();
            rest.append(placeholder_edge).append(std::to_string(formulas_.size())).append(placeholder_edge);
            formulas_.push_back({std::string(text.substr(0, length)), std::string(tex), fence->displayed});
        }
        text.remove_prefix(std::min(length, text.size()));
    }
    return rest;
}

std::string Formulas::put_into(std::string_view html, bool as_written) {
    std::string filled;
    for (std::size_t start = 0; (start = html.find(placeholder_edge)) != std::string_view::npos;) {
        filled += html.substr(0, start);
        html.remove_prefix(start + placeholder_edge.size());
        const std::size_t end = html.find(placeholder_edge);
        const auto number = parse_integer<std::size_t>(html.substr(0, end));
        if (end == std::string_view::npos || !number || *number >= formulas_.size()) continue;
        html.remove_prefix(end + placeholder_edge.size());
        // Each is used once, so that forged placeholders cannot multiply it.
        const Formula formula = std::exchange(formulas_[*number], {});
        if (formula.tex.empty()) continue;
        filled += as_written ? without_markup(formula.written) : formula_html(formula.tex, formula.displayed);
    }
    return filled.append(html);
}

}  // namespace grader
