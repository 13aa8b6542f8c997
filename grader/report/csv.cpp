#include "grader/report/csv.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader {
namespace {

/// Excel holds 32,767 characters in a cell, and spills the rest into the next row.
constexpr std::size_t max_cell_bytes = 32'000;

/// Spreadsheets skip white space first, and East Asian ones take the full-width signs too.
bool starts_like_formula(std::string_view text) {
    while (text.starts_with("\u3000") || text.starts_with("\u00A0") || (!text.empty() && is_space(text[0])))
        text.remove_prefix(utf8_length(text));
    static constexpr std::string_view signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    return std::ranges::any_of(signs, [&](std::string_view sign) { return text.starts_with(sign); });
}

}  // namespace

std::string csv_text(std::string_view text) {
    const std::string clean = shorten(readable(text), max_cell_bytes);
    std::string cell;
    // Where the list separator is a semicolon, a spreadsheet starts a cell after one whatever the quotes say.
    for (bool at_start = true; const char& c : clean) {
        const std::string_view rest(&c, clean.data() + clean.size());
        if (at_start && (starts_like_formula(rest) || (cell.empty() && c == '\t'))) cell += '\'';
        cell += c;
        at_start = c == ';' || c == '\n' || (c == '"' && at_start);
    }
    if (cell.find_first_of(",\";\t\n") == std::string::npos) return cell;
    return '"' + replace_all(cell, "\"", "\"\"") + '"';
}

std::string csv_number(double value) {
    std::string text = fmt::format("{:.6f}", value);
    while (text.ends_with('0')) text.pop_back();
    if (text.ends_with('.')) text.pop_back();
    return text == "-0" ? "0" : text;
}

std::string csv_row(std::span<const std::string> cells) {
    return join(cells, ",") + "\r\n";
}

}  // namespace grader
