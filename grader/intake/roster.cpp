#include "grader/intake/roster.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "grader/archive/names.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/library.hpp"
#include "grader/base/text.hpp"
#include "grader/base/units.hpp"

#define LIBCSV(function) GRADER_LOAD("libcsv.so.3", "libcsv3", function)

namespace grader::intake {
namespace {

using RosterRow = std::vector<std::string>;

constexpr std::size_t rows_searched_for_header = 20;

[[noreturn]] void refuse_roster(std::string_view why) {
    throw InputError("bad_roster", fmt::format("the roster {}", why));
}

/// Single spaces between words, and none around them. A list of one column may have a separator left after each name.
std::string tidy_cell(std::string_view cell) {
    std::string text = replace_all(replace_all(cell, "\u00a0", " "), "\u3000", " ");
    text = join(split_words(replace_all(replace_all(text, "\u200b", ""), "\ufeff", "")), " ");
    text.erase(text.find_last_not_of(",; ") + 1);
    // Spreadsheets keep a number's leading zeros by writing ="007" or '007.
    if (text.size() > 2 && text.starts_with("=\"") && text.ends_with('"')) text = text.substr(2, text.size() - 3);
    if (text.starts_with('\'') && is_number(text.substr(1))) text.erase(0, 1);
    if (text.ends_with(".0") && is_number(text.substr(0, text.size() - 2))) text.resize(text.size() - 2);
    return shorten(composed(text), 200);
}

struct RosterTable {
    char separator = ',';
    std::vector<RosterRow> rows;  ///< Those that are not blank.
    RosterRow open_row;
    bool cells_may_be_merged = false;  ///< A misplaced quotation mark may have joined cells or rows.
};

/// Forgives quotation marks inside a cell, as in Minsu "Max" Kim.
RosterTable read_table(const std::string& text, char separator) {
    const auto add_cell = [](void* bytes, std::size_t size, void* data) {
        auto& table = *static_cast<RosterTable*>(data);
        const std::string_view cell(static_cast<char*>(bytes), size);
        const auto has = [&](char c) { return cell.find(c) != std::string_view::npos; };
        table.cells_may_be_merged |= has('\n') || (has('"') && has(table.separator));
        table.open_row.push_back(cell.empty() ? "" : tidy_cell(cell));
    };
    const auto end_row = [](int /*terminator*/, void* data) {
        auto& table = *static_cast<RosterTable*>(data);
        while (!table.open_row.empty() && table.open_row.back().empty()) table.open_row.pop_back();
        if (!table.open_row.empty()) table.rows.push_back(std::exchange(table.open_row, {}));
    };
    const auto parse = [&](unsigned char options, RosterTable& table) {
        csv_parser parser{};
        LIBCSV(csv_init)(&parser, options);
        LIBCSV(csv_set_delim)(&parser, separator);
        const bool valid =
            LIBCSV(csv_parse)(&parser, text.data(), text.size(), add_cell, end_row, &table) == text.size() &&
            LIBCSV(csv_fini)(&parser, add_cell, end_row, &table) == 0;
        LIBCSV(csv_free)(&parser);
        return valid;
    };
    RosterTable table{separator};
    if (parse(CSV_STRICT | CSV_STRICT_FINI, table)) return {separator, std::move(table.rows)};
    table = {separator};
    parse(0, table);
    return table;
}

enum class RosterColumn { Name, Given, Family, Id, Login, Other };

RosterColumn column_called(std::string_view heading) {
    static const std::map<std::string, RosterColumn> headings = [] {
        std::map<std::string, RosterColumn> all;
        const auto add = [&](RosterColumn column, std::string_view words) {
            for (const std::string& word : split_words(words)) all[word] = column;
        };
        add(RosterColumn::Name,
            "name names fullname student students studentname participant participants displayname "
            "team 이름 성명 학생 학생명");
        add(RosterColumn::Given, "firstname first givenname forename vorname prénom nombre");
        add(RosterColumn::Family, "lastname last familyname surname nachname nom apellido apellidos 성");
        add(RosterColumn::Id,
            "id idnumber studentid studentnumber studentno userid sisuserid identifier matrikelnummer 학번");
        add(RosterColumn::Login,
            "login loginid sisloginid username user githubusername github handle email "
            "emailaddress mail 아이디 이메일");
        return all;
    }();
    const auto found = headings.find(name_key(heading.substr(0, heading.find('('))));
    return found == headings.end() ? RosterColumn::Other : found->second;
}

std::size_t known_headings(const RosterRow& row) {
    return static_cast<std::size_t>(
        std::ranges::count_if(row, [](const std::string& cell) { return column_called(cell) != RosterColumn::Other; }));
}

/// The first of the top rows with the most known headings; the end if none has any.
std::vector<RosterRow>::const_iterator find_header(const std::vector<RosterRow>& rows) {
    const auto end = rows.begin() + static_cast<std::ptrdiff_t>(std::min(rows.size(), rows_searched_for_header));
    const auto best = std::ranges::max_element(rows.begin(), end, {}, [](const RosterRow& row) {
        return known_headings(row) == 0 ? std::pair<std::size_t, std::size_t>()
                                        : std::pair(known_headings(row), row.size());
    });
    return best != end && known_headings(*best) > 0 ? best : rows.end();
}

/// By the separator that shows the most headings, or else splits the most rows.
std::vector<RosterRow> split_roster(std::string_view text) {
    std::string separators = "\t;|,";
    if (to_lower(text.substr(0, 4)) == "sep=" && text.find('\n') == 5) {
        separators = text.substr(4, 1);
        text.remove_prefix(6);
    }
    RosterTable best;
    std::optional<std::tuple<std::size_t, std::size_t, bool>> best_merit;
    for (const char separator : separators) {
        RosterTable table = read_table(std::string(text) + "\n", separator);
        const auto header = find_header(table.rows);
        const bool headed = header != table.rows.end();
        const auto is_split = [](const RosterRow& row) { return row.size() > 1; };
        const std::size_t split_count = headed && !is_split(*header) ? 0 : std::ranges::count_if(table.rows, is_split);
        const std::tuple merit(headed ? known_headings(*header) : 0, split_count, !table.cells_may_be_merged);
        if (merit <= best_merit) continue;
        best = std::move(table);
        best_merit = merit;
    }
    if (best.cells_may_be_merged)
        refuse_roster("has a quotation mark that is never closed, or that does not end its cell");
    return std::move(best.rows);
}

RosterColumn column_by_content(std::string_view cell) {
    if (is_number(cell)) return cell.size() > 3 ? RosterColumn::Id : RosterColumn::Other;
    return cell.find('@') != std::string_view::npos ? RosterColumn::Login : RosterColumn::Name;
}

/// A spreadsheet shows a long number as "2.02601E+11", and saves what it shows.
bool is_rounded_number(std::string_view cell) {
    const std::size_t mark = cell.find("E+");
    return mark != std::string_view::npos && cell.find_first_not_of("0123456789.,") == mark && mark > 0 &&
           is_number(cell.substr(mark + 2));
}

/// Beside a column for one part of the name, a column "Name" holds either the whole or the other part.
std::string full_name(const std::string& name, std::string given, std::string family) {
    if (given.empty() != family.empty()) {
        const std::string& part = given.empty() ? family : given;
        const std::vector<std::string> words = split_words(replace_all(name, ",", " "));
        const std::string spaced = " " + join(words, " ") + " ";
        if (words.size() > 1 && spaced.find(" " + part + " ") != std::string::npos) return name;
        (given.empty() ? given : family) = name;
    }
    const bool korean = family >= "가" && family.substr(0, 3) <= "힣";
    return given.empty() && family.empty() ? name : korean ? family + given : std::string(trim(given + " " + family));
}

RosterLine read_roster_line(const RosterRow& row, const std::optional<std::vector<RosterColumn>>& columns) {
    RosterLine line;
    std::map<RosterColumn, std::string> first;
    for (std::size_t i = 0; i < (columns ? std::min(row.size(), columns->size()) : row.size()); ++i) {
        const RosterColumn column = columns           ? (*columns)[i]
                                    : row.size() == 1 ? RosterColumn::Name
                                                      : column_by_content(row[i]);
        if (row[i].empty() || column == RosterColumn::Other) continue;
        if (is_rounded_number(row[i])) {
            refuse_roster(
                fmt::format("has {} for an id: give that column the format Text, and save it again", quote(row[i])));
        }
        // Without a header, two names side by side may be the parts of one.
        if (!columns && column == RosterColumn::Name && i > 0 && row[i - 1] == first[column]) {
            line.aliases.push_back(std::string(trim(row[i - 1] + " " + row[i])));
        }
        if (first[column].empty()) first[column] = row[i];
        if (column != RosterColumn::Given && column != RosterColumn::Family) line.aliases.push_back(row[i]);
        if (row[i].find('@') != std::string::npos) line.aliases.push_back(row[i].substr(0, row[i].find('@')));
    }
    const std::string& given = first[RosterColumn::Given];
    const std::string& family = first[RosterColumn::Family];
    line.id = first[RosterColumn::Id];
    line.name = full_name(first[RosterColumn::Name], given, family);
    if (!given.empty() || !family.empty()) line.aliases.push_back(line.name);
    if (!given.empty() && !family.empty()) line.aliases.push_back(family + " " + given);
    if (line.name.empty()) line.name = first[RosterColumn::Login].empty() ? line.id : first[RosterColumn::Login];
    return line;
}

}  // namespace

std::string name_key(std::string_view name) {
    std::string key = fold_name(name);
    std::erase_if(key, [](char c) { return (c & 0x80) == 0 && !is_digit(c) && (c < 'a' || c > 'z'); });
    return key;
}

std::vector<RosterLine> read_roster(std::string_view bytes, const std::string& encoding,
                                    std::vector<std::string>& warnings) {
    if (bytes.size() > max_roster_bytes) refuse_roster("is over the limit of " + format_size(max_roster_bytes));
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
        refuse_roster("is a workbook: save it as CSV");
    }
    const auto [text, code_page, assumed] = decode(bytes, encoding);
    if (assumed) warnings.push_back(assumption_about("the roster", code_page, encoding));
    if (text.find('\0') != std::string::npos) refuse_roster("is not text: save it as CSV");
    const std::vector<RosterRow> rows = split_roster(replace_all(text, "\x1a", ""));

    const auto header = find_header(rows);
    std::optional<std::vector<RosterColumn>> columns;
    if (header != rows.end()) {
        columns.emplace();
        for (const std::string& heading : *header) columns->push_back(column_called(heading));
    }
    std::vector<RosterLine> lines;
    std::set<std::vector<std::string>> seen;
    for (auto row = columns ? header + 1 : rows.begin(); row != rows.end(); ++row) {
        RosterLine line = read_roster_line(*row, columns);
        const std::string key = name_key(line.name);
        const bool is_person = !key.empty() && key != "pointspossible" && key != "total" && key != "합계" &&
                               !row->front().starts_with("# ") && !(columns && *row == *header);
        // A person may be listed once for each group, but a name alone does not show that two rows are one person.
        const bool identified = !line.id.empty() || join(line.aliases, "").find('@') != std::string::npos;
        if (is_person && seen.insert(identified ? line.aliases : *row).second) lines.push_back(std::move(line));
    }
    if (lines.empty()) refuse_roster("lists nobody");
    return lines;
}

}  // namespace grader::intake
