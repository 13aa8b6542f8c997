#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::intake {

inline constexpr std::size_t max_roster_bytes = 4 << 20;
inline constexpr std::size_t max_roster_rows = 50'000;
inline constexpr std::size_t rows_searched_for_header = 20;

/// A CSV file as a spreadsheet or a course platform saves it, with the place of each cell.
struct Table {
    struct Row {
        std::vector<std::string> cells;   ///< Tidied, and without the empty ones at the end.
        std::vector<std::size_t> bounds;  ///< In `text`, cell i runs from bounds[i] to the separator at bounds[i+1]-1.

        /// Empty if the row is shorter, or `column` is absent.
        [[nodiscard]] std::string_view at(std::optional<std::size_t> column) const {
            return column && *column < cells.size() ? std::string_view(cells[*column]) : "";
        }
    };

    std::string text;      ///< The whole file in UTF-8, with its BOM and line ends.
    std::string encoding;  ///< The file's own; empty for UTF-8.
    char separator = ',';
    std::vector<Row> rows;              ///< Those that are not blank.
    std::optional<std::size_t> header;  ///< The first of the top rows with the most known headings.
};

/// Reads any encoding that decode() does, with commas, semicolons, tabs or bars. `subject`, such as "the roster",
/// starts the messages. Throws InputError("bad_roster").
Table read_table(std::string_view bytes, const std::string& encoding, std::string_view subject,
                 std::vector<std::string>& warnings);

struct CellEdit {
    std::size_t row = 0;
    std::string number;
};

/// The table's file with these numbers in one column, and every other byte as it was. The edits are in the rows' order.
std::string with_numbers(const Table& table, std::size_t column, const std::vector<CellEdit>& edits);

[[noreturn]] void refuse_table(std::string_view subject, std::string_view why);

}  // namespace grader::intake
