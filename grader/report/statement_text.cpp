#include "grader/report/statement_text.hpp"

#include <algorithm>
#include <map>

#include "grader/base/text.hpp"

namespace grader {
namespace {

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

/// Only formulas change: those between dollar signs on one line, outside code.
std::string text_of_markdown(std::string_view text) {
    std::string plain;
    bool code = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '`') code = !code;
        const std::size_t end = text[i] == '$' && !code ? text.find_first_of("$\n", i + 1) : std::string_view::npos;
        if (end == std::string_view::npos || text[end] != '$' || end == i + 1 || is_space(text[end - 1])) {
            plain += text[i];
        } else {
            plain += plain_tex(text.substr(i + 1, end - i - 1));
            i = end;
        }
    }
    return plain;
}

std::string text_of_html(std::string_view text) {
    const std::size_t body = to_lower(text).find("<body");
    std::string plain;
    bool in_tag = false;
    for (const char c : text.substr(body == std::string::npos ? 0 : body)) {
        if (c == '<' || (c == '>' && in_tag))
            in_tag = c == '<';
        else if (!in_tag)
            plain += c;
    }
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

std::string statement_for_people(std::string_view text, std::string_view format, const Style& style) {
    const std::string plain = printable(format == "md"     ? text_of_markdown(text)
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
