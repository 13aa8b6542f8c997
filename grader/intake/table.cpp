#include "grader/intake/table.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "grader/archive/names.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/library.hpp"
#include "grader/base/text.hpp"
#include "grader/base/units.hpp"
#include "grader/intake/headings.hpp"

#define LIBCSV(function) GRADER_LOAD("libcsv.so.3", "libcsv3", function)

namespace grader::intake {
namespace {

/// Single spaces between words, and none around them. A list of one column may have a separator left after each name.
std::string tidy_cell(std::string_view cell) {
    std::string text = replace_all(replace_all(cell, "\u00a0", " "), "\u3000", " ");
    text = join(split_words(replace_all(replace_all(text, "\u200b", ""), "\ufeff", "")), " ");
    text.erase(text.find_last_not_of(",; ") + 1);
    // Spreadsheets keep a number's leading zeros by writing ="007" or '007.
    if (text.size() > 2 && text.starts_with("=\"") && text.ends_with('"')) text = text.substr(2, text.size() - 3);
    if (text.starts_with('\'') && is_number(text.substr(1))) text.erase(0, 1);
    return shorten(composed(text), 400);
}

struct SplitRows {
    char separator = ',';
    std::vector<Table::Row> rows;
    bool cells_may_be_merged = false;  ///< A misplaced quotation mark may have joined cells or rows.
    Table::Row open_row;
    std::size_t fed = 0;  ///< Where the parser has got to in the text.
};

void add_split_cell(void* bytes, std::size_t size, void* data) {
    auto& split = *static_cast<SplitRows*>(data);
    const std::string_view cell(static_cast<char*>(bytes), size);
    const auto has = [&](char c) { return cell.find(c) != std::string_view::npos; };
    split.cells_may_be_merged |= has('\n') || has('\r') || (has('"') && has(split.separator));
    split.open_row.cells.push_back(cell.empty() ? "" : tidy_cell(cell));
    split.open_row.bounds.push_back(split.fed);
}

void end_split_row(int /*terminator*/, void* data) {
    auto& split = *static_cast<SplitRows*>(data);
    Table::Row row = std::exchange(split.open_row, {.bounds = {split.fed}});
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) split.rows.push_back(std::move(row));
}

/// libcsv tells no positions, so it is fed up to one possible end of a cell at a time. Without CSV_STRICT it forgives
/// quotation marks inside a cell, as in Minsu "Max" Kim.
std::optional<SplitRows> split_rows(std::string_view text, std::size_t start, char separator, unsigned char options) {
    SplitRows split{.separator = separator, .open_row = {.bounds = {start}}, .fed = start};
    csv_parser parser{};
    LIBCSV(csv_init)(&parser, options | CSV_REPALL_NL);
    LIBCSV(csv_set_delim)(&parser, separator);
    const std::string ends{separator, '\r', '\n'};
    bool valid = true;
    while (valid && split.fed < text.size() && split.rows.size() <= max_roster_rows) {
        const std::size_t from = std::exchange(split.fed, text.find_first_of(ends, split.fed) + 1);
        const std::size_t size = split.fed - from;
        valid = LIBCSV(csv_parse)(&parser, text.data() + from, size, add_split_cell, end_split_row, &split) == size;
    }
    valid = valid && LIBCSV(csv_fini)(&parser, add_split_cell, end_split_row, &split) == 0;
    LIBCSV(csv_free)(&parser);
    if (valid && (options & CSV_STRICT) != 0) split.cells_may_be_merged = false;
    return valid ? std::optional(std::move(split)) : std::nullopt;
}

std::size_t known_headings(const Table::Row& row) {
    return static_cast<std::size_t>(
        std::ranges::count_if(row.cells, [](const std::string& cell) { return identifies(heading_called(cell)); }));
}

std::optional<std::size_t> find_header(const std::vector<Table::Row>& rows) {
    std::optional<std::size_t> header;
    std::pair<std::size_t, std::size_t> best;
    for (std::size_t i = 0; i < std::min(rows.size(), rows_searched_for_header); ++i) {
        const std::pair merit(known_headings(rows[i]), rows[i].cells.size());
        if (merit.first == 0 || merit <= best) continue;
        header = i;
        best = merit;
    }
    return header;
}

/// By the separator that shows the most headings, or else splits the most rows.
SplitRows split_table(std::string text) {
    text.erase(text.find_last_not_of('\x1a') + 1);
    text += '\n';
    std::size_t start = 0;
    while (text.compare(start, 3, "\ufeff") == 0) start += 3;
    std::string separators = "\t;|,";
    if (to_lower(text.substr(start, 4)) == "sep=" && text.find_first_of("\r\n", start) == start + 5) {
        separators = text.substr(start + 4, 1);
        start += 6;
    }
    SplitRows best;
    std::optional<std::tuple<std::size_t, std::size_t, bool>> best_merit;
    for (const char separator : separators) {
        if (separator != separators.front() && text.find(separator) == std::string::npos) continue;
        std::optional<SplitRows> strict = split_rows(text, start, separator, CSV_STRICT | CSV_STRICT_FINI);
        SplitRows split = strict ? std::move(*strict) : split_rows(text, start, separator, 0).value_or(SplitRows());
        const std::optional<std::size_t> header = find_header(split.rows);
        const auto is_split = [](const Table::Row& row) { return row.cells.size() > 1; };
        const std::size_t split_count =
            header && !is_split(split.rows[*header]) ? 0 : std::ranges::count_if(split.rows, is_split);
        const std::tuple merit(header ? known_headings(split.rows[*header]) : 0, split_count,
                               !split.cells_may_be_merged);
        if (merit <= best_merit) continue;
        best = std::move(split);
        best_merit = merit;
    }
    return best;
}

}  // namespace

void refuse_table(std::string_view subject, std::string_view why) {
    throw InputError("bad_roster", fmt::format("{} {}", subject, why));
}

Table read_table(std::string_view bytes, const std::string& encoding, std::string_view subject,
                 std::vector<std::string>& warnings) {
    if (bytes.size() > max_roster_bytes) refuse_table(subject, "is over the limit of " + format_size(max_roster_bytes));
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
        refuse_table(subject, "is a workbook: save it as CSV");
    const Decoded decoded = decode(bytes, encoding);
    if (decoded.assumed) warnings.push_back(assumption_about(subject, decoded.code_page, encoding));
    const char* utf16 = detect_utf16(bytes);
    Table table{.encoding = utf16 != nullptr ? utf16 : decoded.code_page};
    table.text = table.encoding.empty() ? std::string(bytes)
                                        : convert_to_utf8(bytes, table.encoding.c_str()).value_or(decoded.text);
    if (table.text.find('\0') != std::string::npos || !is_utf8(table.text))
        refuse_table(subject, "is not text: save it as CSV");

    SplitRows split = split_table(table.text);
    if (split.rows.size() > max_roster_rows)
        refuse_table(subject, fmt::format("has more than {} rows", max_roster_rows));
    if (split.cells_may_be_merged)
        refuse_table(subject, "has a quotation mark that is never closed, or that does not end its cell");
    table.separator = split.separator;
    table.rows = std::move(split.rows);
    table.header = find_header(table.rows);
    return table;
}

std::string with_numbers(const Table& table, std::size_t column, const std::vector<CellEdit>& edits) {
    std::string text;
    std::size_t copied = 0;
    for (const auto& [row, number] : edits) {
        const std::vector<std::size_t>& bounds = table.rows.at(row).bounds;
        const bool is_short = column + 1 >= bounds.size();
        const std::size_t end = (is_short ? bounds.back() : bounds[column + 1]) - 1;
        const std::size_t start = is_short ? end : bounds[column];
        text.append(table.text, copied, start - copied);
        if (is_short) text.append(column + 2 - bounds.size(), table.separator);
        const bool quoted =
            (start < end && table.text[start] == '"') || number.find(table.separator) != std::string::npos;
        text += quoted ? '"' + number + '"' : number;
        copied = end;
    }
    text.append(table.text, copied);
    if (table.encoding.empty()) return text;
    const std::optional<std::string> bytes = convert_from_utf8(text, table.encoding.c_str());
    if (!bytes) refuse_table("the grade sheet", "cannot be written in its own encoding: save it as CSV in UTF-8");
    return *bytes;
}

}  // namespace grader::intake
