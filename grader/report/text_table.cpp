#include "grader/report/text_table.hpp"

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader {

std::string lay_out_table(std::vector<TextRow> rows, const Style& style) {
    constexpr std::size_t widest_padded = 48;
    std::vector<std::size_t> widths(rows.front().size());
    for (TextRow& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            row[i].text = printable_line(row[i].text);
            widths[i] = std::max(widths[i], std::min(columns_taken_by(row[i].text), widest_padded));
        }
    }
    std::string text;
    for (const TextRow& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const TextCell& cell = row[i];
            line += cell.colour ? style.in_colour_of(*cell.colour, cell.text) : cell.text;
            line.append(widths[i] - std::min(widths[i], columns_taken_by(cell.text)) + 2, ' ');
        }
        line.erase(line.find_last_not_of(' ') + 1);
        text += (&row == &rows.front() ? style.bold(line) : line) + "\n";
    }
    return text;
}

}  // namespace grader
