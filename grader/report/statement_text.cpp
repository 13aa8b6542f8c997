#include "grader/report/statement_text.hpp"

#include <algorithm>
#include <map>

#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr std::size_t max_span_bytes = 2000;

using Spellings = std::map<std::string_view, std::string_view>;

const Spellings& tex_symbols() {
    static const Spellings symbols = {{"le", "≤"},
                                      {"leq", "≤"},
                                      {"ge", "≥"},
                                      {"geq", "≥"},
                                      {"ne", "≠"},
                                      {"neq", "≠"},
                                      {"lt", "<"},
                                      {"gt", ">"},
                                      {"times", "×"},
                                      {"cdot", "·"},
                                      {"ldots", "…"},
                                      {"dots", "…"},
                                      {"cdots", "…"},
                                      {"to", "→"},
                                      {"in", "∈"},
                                      {"pm", "±"},
                                      {"infty", "∞"},
                                      {"left", ""},
                                      {"right", ""},
                                      {"noindent", ""},
                                      {"item", "-"},
                                      {"InputFile", "# Input"},
                                      {"OutputFile", "# Output"},
                                      {"Interaction", "# Interaction"},
                                      {"Note", "# Note"},
                                      {"Scoring", "# Scoring"},
                                      {"Example", ""},
                                      {"Examples", ""}};
    return symbols;
}

/// What takes the place of a command and of the brace that opens its argument.
const Spellings& tex_wrappers() {
    static const Spellings wrappers = {{"section", "# "}, {"subsection", "# "}, {"emph", ""},
                                       {"textbf", ""},    {"textit", ""},       {"texttt", ""},
                                       {"text", ""},      {"mathrm", ""},       {"t", ""}};
    return wrappers;
}

std::string plain_tex(std::string_view text) {
    std::string plain;
    std::vector<bool> open_braces;  // True for one that was dropped.
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\\' && i + 1 < text.size()) {
            std::size_t end = i + 1;
            while (end < text.size() && is_letter(text[end])) ++end;
            const std::string_view name = text.substr(i + 1, end - i - 1);
            const std::size_t brace = end + (text.substr(end).starts_with('*') ? 1 : 0);
            if (name.empty()) {
                plain += text[end] == ',' || text[end] == '\\' ? ' ' : text[end];
                ++end;
            } else if (tex_wrappers().contains(name) && text.substr(brace).starts_with('{')) {
                plain += tex_wrappers().at(name);
                open_braces.push_back(true);
                end = brace + 1;
            } else {
                plain += tex_symbols().contains(name) ? tex_symbols().at(name) : text.substr(i, end - i);
            }
            i = end - 1;
            continue;
        }
        bool dropped = text[i] == '$';
        if (text[i] == '{') open_braces.push_back(false);
        if (text[i] == '}' && !open_braces.empty()) {
            dropped = open_braces.back();
            open_braces.pop_back();
        }
        if (!dropped) plain += text[i] == '~' ? ' ' : text[i];
    }
    return plain;
}

std::string text_of_tex(std::string_view text) {
    std::string kept;
    for (const std::string_view line : split(text, '\n')) {
        const auto starts = [&](std::string_view start) { return trim(line).starts_with(start); };
        if (std::ranges::none_of(std::initializer_list<std::string_view>{"%", "\\begin{", "\\end{", "\\problemname",
                                                                         "\\illustration", "\\exmpfile"},
                                 starts)) {
            kept.append(line) += '\n';
        }
    }
    return plain_tex(kept);
}

/// The length of the mathematics that starts `text` with its dollar signs, or 0, as in "$5 and $10".
std::size_t math_length(std::string_view text) {
    const std::string_view fence = text.starts_with("$$") ? "$$" : "$";
    const std::size_t close = text.substr(0, max_span_bytes).find(fence, fence.size() + 1);
    if (close == std::string_view::npos) return 0;
    const std::string_view inside = text.substr(fence.size(), close - fence.size());
    const std::size_t length = close + fence.size();
    const bool prices = fence == "$" && (is_space(inside.front()) != is_space(inside.back()) ||
                                         (length < text.size() && is_digit(text[length])));
    const bool broken = inside.find("\n\n") != std::string_view::npos || inside.find('`') != std::string_view::npos;
    return prices || broken ? 0 : length;
}

/// What stands for a tag, given without its brackets and in lower case.
std::string_view text_of_tag(std::string_view tag) {
    static const Spellings spellings = {{"sup", "^"},       {"sub", "_"}, {"li", "- "}, {"br", "\n"},
                                        {"img", "[image]"}, {"/td", " "}, {"/th", " "}};
    const auto found = spellings.find(tag.substr(0, tag.find_first_of(" \t\n/", 1)));
    return found == spellings.end() ? "" : found->second;
}

std::string text_of_html(std::string_view text) {
    const std::string lower = to_lower(text);
    std::string plain;
    bool in_mathml = false;  // MathJax repeats it as TeX.
    for (std::size_t at = has_text(lower, "<body") ? lower.find("<body") : 0; at < text.size(); ++at) {
        // Statements write "a < b" unescaped.
        const bool opens =
            text[at] == '<' && (is_letter(lower[at + 1]) || lower[at + 1] == '/' || lower[at + 1] == '!');
        const std::size_t end = opens ? text.find_first_of("<>", at + 1) : std::string_view::npos;
        if (end == std::string_view::npos || text[end] == '<') {
            if (!in_mathml) plain += text[at];
            continue;
        }
        const std::string_view tag = std::string_view(lower).substr(at + 1, end - at - 1);
        if (has_text(tag.substr(0, 18), "mjx-assistive-mml")) in_mathml = !tag.starts_with('/');
        plain += text_of_tag(tag);
        at = end;
    }
    plain = replace_math(plain, plain_tex);
    for (const auto& [entity, symbol] : {std::pair{"&lt;", "<"},
                                         {"&gt;", ">"},
                                         {"&le;", "≤"},
                                         {"&ge;", "≥"},
                                         {"&nbsp;", " "},
                                         {"&quot;", "\""},
                                         {"&amp;", "&"}}) {
        plain = replace_all(plain, entity, symbol);
    }
    return plain;
}

}  // namespace

std::string replace_math(std::string_view text, std::string (*change)(std::string_view math)) {
    std::string changed;
    while (!text.empty()) {
        std::size_t length = text[0] == '\\' ? 2 : 1;
        if (text[0] == '`' || text.starts_with("~~~")) {
            const std::string_view fence = text.substr(0, text.find_first_not_of(text[0]));
            const std::size_t close = text.substr(0, 32 * max_span_bytes).find(fence, fence.size());
            length = fence.size() + (close == std::string_view::npos ? 0 : close);
        }
        const std::size_t math = text[0] == '$' ? math_length(text) : 0;
        const std::string piece(text.substr(0, math > 0 ? math : length));
        changed += math > 0 ? change(piece) : piece;
        text.remove_prefix(piece.size());
    }
    return changed;
}

std::string statement_for_people(std::string_view text, std::string_view format, const Style& style) {
    const std::string plain = printable(format == "md"     ? replace_math(text, plain_tex)
                                        : format == "tex"  ? text_of_tex(text)
                                        : format == "html" ? text_of_html(text)
                                                           : std::string(text));
    std::string shown;
    bool code = false;
    for (const std::string_view line : split(trim(plain), '\n')) {
        if (line.starts_with("```")) code = !code;
        if (trim(line).empty() && shown.ends_with("\n\n") && !code) continue;
        const std::size_t marks = line.find_first_not_of('#');
        const bool heading = !code && format != "txt" && marks > 0 && marks < 7 && line[marks] == ' ';
        shown += (heading ? style.bold(trim(line.substr(marks))) : std::string(line)) + "\n";
    }
    return shown;
}

}  // namespace grader
