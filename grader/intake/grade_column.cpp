#include "grader/intake/grade_column.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

#include "grader/archive/names.hpp"
#include "grader/base/error.hpp"
#include "grader/base/text.hpp"

namespace grader::intake {
namespace {

struct GradeColumn {
    std::size_t index = 0;
    std::string heading;
    std::string title;
    bool holds_grades = false;  ///< By its heading, or by the row of points.
};

/// Canvas and Google Classroom have a row of points between the header and the people.
std::string_view points_above_people(const Roster& sheet, std::size_t column) {
    for (std::size_t row = sheet.lines.front().row; row > sheet.table.header.value_or(0) + 1; --row) {
        const std::string_view cell = sheet.table.rows[row - 1].at(column);
        if (!cell.empty() && narrowed(cell).find_first_not_of("0123456789.,") == std::string::npos) return cell;
    }
    return "";
}

std::vector<GradeColumn> columns_to_choose_from(const Roster& sheet) {
    if (!sheet.table.header) throw InputError("bad_column", "the grade sheet has no header");
    std::vector<GradeColumn> columns;
    const std::vector<std::string>& headings = sheet.table.rows[*sheet.table.header].cells;
    for (std::size_t i = 0; i < headings.size(); ++i) {
        const Heading kind = heading_called(headings[i]);
        if (headings[i].empty() || (kind != Heading::Other && kind != Heading::Grade)) continue;
        const std::optional<GradeHeading> read = read_grade_heading(headings[i]);
        // "Note" is French for a grade, and English for a remark.
        const bool is_grade =
            kind == Heading::Grade && (sheet.platform == "moodle" || name_key(headings[i]) == "grade");
        columns.push_back({i, headings[i], read ? read->title : headings[i],
                           read || is_grade || !points_above_people(sheet, i).empty()});
    }
    return columns;
}

/// "HW 3" may stand for "Homework 3", and "Midterm" or "HW 4" may not. A plain "Grade" has no title.
bool may_stand_for(const GradeColumn& column, std::string_view assignment) {
    const std::string title = title_key(column.title);
    const std::string name = title_key(assignment);
    if (name.empty() || heading_called(column.heading) == Heading::Grade) return true;
    const auto numbers_in = [](std::string key) {
        std::erase_if(key, [](char c) { return !is_digit(c) && c != '.'; });
        return key;
    };
    const bool one_holds_the_other = has_text(title, name) || has_text(name, title);
    if (numbers_in(title) != numbers_in(name))
        return one_holds_the_other && (numbers_in(title).empty() || numbers_in(name).empty());
    return one_holds_the_other || (!numbers_in(name).empty() && first_character(title) == first_character(name));
}

std::string headings_in_words(const std::vector<GradeColumn>& columns) {
    constexpr std::size_t most = 30;
    std::vector<std::string> headings;
    for (std::size_t i = 0; i < std::min(columns.size(), most); ++i) headings.push_back(quote(columns[i].heading));
    return join(headings, ", ") + (columns.size() > most ? fmt::format(" and {} more", columns.size() - most) : "");
}

}  // namespace

std::size_t find_grade_column(const Roster& sheet, std::string_view wanted, std::string_view assignment) {
    if (sheet.platform == "moodle" && sheet.column(Heading::Scale))
        throw InputError("bad_column",
                         "this assignment is graded on a scale of words in Moodle; only points can be filled in");
    const std::vector<GradeColumn> all = columns_to_choose_from(sheet);
    const auto those = [&](const std::function<bool(const GradeColumn&)>& fits) {
        std::vector<GradeColumn> columns;
        std::ranges::copy_if(all, std::back_inserter(columns), fits);
        return columns;
    };
    const std::vector<GradeColumn> graded = those(&GradeColumn::holds_grades);
    const std::string text = fold_name(trim(wanted.empty() ? assignment : wanted));
    const std::array<std::function<bool(const GradeColumn&)>, 4> tests{
        [&](const GradeColumn& column) { return fold_name(column.heading) == text; },
        [&](const GradeColumn& column) { return !text.empty() && title_key(column.title) == title_key(text); },
        [&](const GradeColumn& column) {
            return column.holds_grades && (wanted.empty() || has_text(fold_name(column.heading), text));
        },
        [&](const GradeColumn& column) { return !wanted.empty() && has_text(fold_name(column.heading), text); }};
    for (const auto& test : tests) {
        const std::vector<GradeColumn> found = those(test);
        if (found.size() == 1 && wanted.empty() && !may_stand_for(found[0], assignment)) {
            throw InputError("bad_column", fmt::format("the grade sheet's only column of grades, {}, does not look "
                                                       "like that of {}; if it is, name it with --column",
                                                       quote(found[0].heading), quote(assignment)));
        }
        if (found.size() == 1) return found[0].index;
        if (found.empty()) continue;
        throw InputError("bad_column",
                         fmt::format("{}: {}; choose one with --column",
                                     wanted.empty() ? "the grade sheet has several columns of grades"
                                                    : quote(wanted) + " fits several columns of the grade sheet",
                                     headings_in_words(found)));
    }
    if (all.empty())
        throw InputError(
            "bad_column",
            "the grade sheet has no column for grades: make the assignment on the platform, and export it again");
    throw InputError("bad_column", fmt::format("the grade sheet has no column {}, but {}; choose one with --column",
                                               wanted.empty() ? "that is known to hold grades" : quote(wanted),
                                               headings_in_words(graded.empty() ? all : graded)));
}

std::string maximum_of_column(const Roster& sheet, std::size_t column) {
    const std::string_view heading = sheet.table.rows.at(sheet.table.header.value_or(0)).at(column);
    if (const auto read = read_grade_heading(heading); read && !read->maximum.empty()) return read->maximum;
    for (const RosterLine& line : sheet.lines) {
        const std::string_view beside = sheet.cell(line, Heading::MaxGrade);
        if (heading_called(heading) == Heading::Grade && is_number(narrowed(beside).substr(0, 1)))
            return std::string(beside);
    }
    return std::string(points_above_people(sheet, column));
}

}  // namespace grader::intake
