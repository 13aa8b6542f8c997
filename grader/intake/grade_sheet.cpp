#include "grader/intake/grade_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/base/text.hpp"
#include "grader/intake/grade_column.hpp"
#include "grader/intake/roster_index.hpp"

namespace grader {

using namespace intake;

namespace {

/// Nothing if the last sign stands before three digits, as in "1,000", where it may part thousands.
std::optional<char> decimal_sign_in(std::string_view number) {
    const std::size_t at = number.find_last_of(".,");
    if (at == std::string_view::npos || number.size() - at == 4 || !is_number(number.substr(at + 1)))
        return std::nullopt;
    return number[at];
}

/// "12.5", "12,50" or "1,000.00", but not what could be read in two ways.
std::optional<double> read_sheet_number(std::string_view text) {
    const std::optional<char> sign = decimal_sign_in(text);
    if (!sign) return is_number(text) ? parse_finite_number(text) : std::nullopt;
    return parse_finite_number(replace_all(replace_all(text, sign == '.' ? "," : ".", ""), ",", "."));
}

std::string with_two_decimals(double value, char sign = '.') {
    std::string text = fmt::format("{:.2f}", value);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    std::ranges::replace(text, '.', sign);
    return text;
}

/// Without the id that tells it from a namesake's.
std::string plain_name(const std::string& name, const std::string& id) {
    const std::string suffix = " (" + id + ")";
    return name.ends_with(suffix) ? name.substr(0, name.size() - suffix.size()) : name;
}

/// What the grades are multiplied by, so that full marks are the column's maximum.
double scale_to(std::string_view written_maximum, std::optional<double> points, std::vector<std::string>& notes) {
    const double maximum = read_sheet_number(written_maximum).value_or(0);
    const double full = points.value_or(0);
    if (maximum <= 0 || full <= 0) {
        notes.push_back(
            fmt::format("the grades were not scaled, since {}",
                        full <= 0 ? "they have no maximum"
                                  : "the sheet gives no clear maximum: they are out of " + with_two_decimals(full)));
        return 1;
    }
    if (std::abs(maximum - full) > 1e-9) {
        notes.push_back(fmt::format("the grades were scaled from {} points to the column's {}", with_two_decimals(full),
                                    with_two_decimals(maximum)));
    }
    return maximum / full;
}

Identity identity_of(const Participant& person) {
    return {plain_name(person.name, person.platform_id), person.platform_id};
}

/// The rows of a gradebook that each line of a sheet stands for.
struct SheetMatches {
    std::vector<std::vector<const Gradebook::Row*>> rows;  ///< By line.
    std::set<std::size_t> doubtful;                        ///< Lines that somebody fits along with others.
    std::vector<std::string> strangers;                    ///< Those who handed in and have no line of their own.
    bool any_by_number_alone = false;
};

/// What the batch's roster said of a person counts if their own name and id do not settle it.
RosterIndex::Lines lines_by_roster(const Participant& person, const RosterIndex& index, const Roster& sheet) {
    const std::string name = plain_name(person.roster_name, person.roster_id);
    RosterIndex::Lines by_name = index.called(name);
    RosterIndex::Lines by_id = index.called(person.roster_id);
    if (by_id.size() != 1) return by_name;
    // A short number may be another system's.
    const bool agree = by_name.contains(*by_id.begin()) || sheet.lines[*by_id.begin()].name == name;
    return agree || (by_name.empty() && person.roster_id.size() > 4) ? by_id : by_name;
}

SheetMatches match_rows(const Gradebook& book, const Roster& sheet) {
    std::vector<Identity> people;
    for (const Gradebook::Row& row : book.rows) people.push_back(identity_of(row.participant));
    const std::vector<RosterMatch> found = match_people(people, book.manifest.platform, sheet);
    const RosterIndex index(sheet.lines);
    SheetMatches matches{.rows = std::vector<std::vector<const Gradebook::Row*>>(sheet.lines.size())};
    for (std::size_t i = 0; i < found.size(); ++i) {
        const Participant& person = book.rows[i].participant;
        RosterIndex::Lines lines = found[i].lines;
        const bool by_own_id = lines.size() == 1 && sheet.platform == book.manifest.platform &&
                               !person.platform_id.empty() &&
                               sheet.lines[*lines.begin()].platform_id == to_lower(person.platform_id);
        if (!by_own_id && !person.roster_name.empty()) {
            if (RosterIndex::Lines known = lines_by_roster(person, index, sheet); known.size() == 1) lines = known;
        }
        // Moodle's numbers may equal somebody's id by chance.
        if (found[i].by_number_alone && !by_own_id && lines == found[i].lines && is_number(person.platform_id) &&
            person.roster_name.empty()) {
            lines.clear();
        }
        matches.any_by_number_alone |= by_own_id && found[i].by_number_alone;
        if (lines.size() == 1) {
            matches.rows[*lines.begin()].push_back(&book.rows[i]);
        } else if (!person.absent) {
            matches.doubtful.insert(lines.begin(), lines.end());
            matches.strangers.push_back(person.name);
        }
    }
    return matches;
}

/// The names of the people whose cells were left or changed, by the reason.
class SheetNotes {
public:
    void add(std::string_view reason, const std::string& name) { names_[std::string(reason)].push_back(name); }

    void append_to(std::vector<std::string>& notes) const {
        constexpr std::size_t most = 50;
        for (const auto& [reason, names] : names_) {
            const std::string more = names.size() > most ? fmt::format(" and {} more", names.size() - most) : "";
            notes.push_back(reason + ": " +
                            printable_line(join(std::span(names).first(std::min(names.size(), most)), "; ")) + more);
        }
    }

private:
    std::map<std::string, std::vector<std::string>> names_;
};

/// Why a line's cell must stay as it is; empty if it gets its grade.
std::string_view reason_to_leave(const Roster& sheet, std::size_t line, std::string_view cell,
                                 const SheetMatches& matches, bool work_is_unplaced) {
    const std::vector<const Gradebook::Row*>& rows = matches.rows[line];
    if (to_lower(cell) == "ex" || to_lower(cell) == "n/a") return "left as excused";
    if (rows.size() > 1 || matches.doubtful.contains(line))
        return "left as it was, since namesakes cannot be told apart";
    if (rows.empty()) return "left as it was, since they are not in this batch";
    if (!rows[0]->grade) return "left as it was, since their work could not be judged";
    if (!rows[0]->participant.absent || rows[0]->overridden || rows[0]->total != 0) return "";
    if (!cell.empty() && cell != "-")
        return "left as it was, since they handed in nothing here and have a grade already";
    const bool has_submitted = sheet.cell(sheet.lines[line], Heading::Status).starts_with("Submitted") ||
                               std::ranges::any_of(sheet.cell(sheet.lines[line], Heading::Submitted), is_digit);
    if (work_is_unplaced || has_submitted)
        return "left as it was, since no work was found for them but some may be theirs";
    return "";
}

}  // namespace

GradeSheet::GradeSheet(std::string_view bytes, const GradeSheetOptions& options, const BatchManifest& batch)
    : roster_(read_roster(bytes, {options.encoding, options.name_column, "the grade sheet"}, notes_)),
      column_(find_grade_column(roster_, options.column, batch.assignment ? batch.assignment->name : "")) {}

std::string GradeSheet::heading() const {
    return std::string(roster_.table.rows[roster_.table.header.value_or(0)].at(column_));
}

FilledSheet GradeSheet::fill(const Gradebook& book) const {
    const Table& table = roster_.table;
    FilledSheet sheet{.column = heading(), .notes = notes_};
    if (has_text(sheet.column, " Percentage] |") || has_text(sheet.column, " Letter] |"))
        sheet.notes.emplace_back(
            "points were written, but the column does not show a score: check Blackboard's preview");
    const std::string written_maximum = narrowed(maximum_of_column(roster_, column_));
    std::optional<char> sign = decimal_sign_in(written_maximum);
    for (const RosterLine& line : roster_.lines) sign = sign ? sign : decimal_sign_in(table.rows[line.row].at(column_));

    const double scale = scale_to(written_maximum, book.points, sheet.notes);

    const SheetMatches matches = match_rows(book, roster_);
    const auto is_unplaced = [](const SkippedFile& file) { return file.unread && file.participant.empty(); };
    const bool work_is_unplaced = !matches.strangers.empty() || matches.any_by_number_alone ||
                                  std::ranges::any_of(book.manifest.skipped, is_unplaced);
    SheetNotes notes;
    for (const std::string& name : matches.strangers) notes.add("handed in, but no row is theirs alone", name);
    std::vector<CellEdit> edits;
    for (std::size_t i = 0; i < roster_.lines.size(); ++i) {
        const RosterLine& line = roster_.lines[i];
        const std::string_view cell = table.rows[line.row].at(column_);
        if (const std::string_view reason = reason_to_leave(roster_, i, cell, matches, work_is_unplaced);
            !reason.empty()) {
            notes.add(reason, line.name);
            continue;
        }
        const Gradebook::Row& row = *matches.rows[i][0];
        const double grade = row.total * scale;
        edits.push_back({line.row, with_two_decimals(grade, sign.value_or(table.separator == ';' ? ',' : '.'))});
        if (row.participant.absent && grade == 0) notes.add("given 0, since they handed in nothing", line.name);
        if (std::ranges::any_of(cell, is_digit) && std::abs(read_sheet_number(cell).value_or(0) - grade) > 0.005)
            notes.add("had another grade, which was replaced", line.name);
    }
    notes.append_to(sheet.notes);
    if (book.judged < book.submissions) {
        sheet.notes.insert(sheet.notes.begin(), count_in_words(book.submissions - book.judged, "submission") +
                                                    " not judged, so these grades are not complete");
    }
    sheet.filled = edits.size();
    sheet.bytes = with_numbers(table, column_, edits);
    return sheet;
}

}  // namespace grader
