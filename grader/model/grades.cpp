#include "grader/model/grades.hpp"

#include <algorithm>
#include <tuple>

#include "grader/base/text.hpp"

namespace grader {
namespace {

void apply_deadline(Gradebook::Attempt& attempt, const Deadline& deadline) {
    const std::optional<Instant>& time = attempt.entry.handed_in;
    if (!time) return;
    attempt.days_late = deadline.days_late(*time);
    attempt.after_close = deadline.closed_at(*time);
    attempt.late_factor = deadline.late_factor(*time);
    if (deadline.due) attempt.entry.late = attempt.days_late > 0;
}

/// A score that has no bound counts point for point, up to the problem's points.
double in_points(double credit, const Gradebook::Column& column) {
    if (!column.points || column.points == column.max_score) return credit;
    if (!column.max_score) return std::min(credit, *column.points);
    return *column.max_score > 0 ? credit * *column.points / *column.max_score : 0;
}

/// Work after the close counts only if there is no other. An attempt whose worth is not known may be the best one, so
/// it outranks any that earned nothing. Ties go to the later. Files that came together have the same number.
std::size_t attempt_that_counts(const std::vector<Gradebook::Attempt>& attempts, bool latest) {
    const auto merit = [&](const Gradebook::Attempt& attempt) {
        return std::tuple(!attempt.after_close, latest ? attempt.entry.attempt : 0, attempt.grade.value_or(0),
                          attempt.solved, !attempt.grade, attempt.verdict != Verdict::CE);
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < attempts.size(); ++i) {
        if (merit(attempts[i]) >= merit(attempts[best])) best = i;
    }
    return best;
}

bool has_attempts(const Gradebook::Row& row) {
    return std::ranges::any_of(row.cells, [](const Gradebook::Cell& cell) { return !cell.attempts.empty(); });
}

/// Whether work that is not judged could change what a cell has earned.
bool is_in_doubt(const Gradebook::Row& row, const Gradebook::Cell& cell, const Gradebook::Column& column, bool latest) {
    if (cell.attempts.empty()) {
        return std::ranges::any_of(row.skipped, [&](const SkippedFile& file) {
            return file.problem == column.id || (file.problem.empty() && file.unread) || !has_attempts(row);
        });
    }
    const auto could_be_better = [&](double late_factor) {
        return !column.points || *column.points * late_factor > cell.earned + 1e-9;
    };
    const auto is_open = [&](const Gradebook::Attempt& attempt) {
        if (attempt.grade || attempt.late_factor == 0) return false;
        return &attempt == cell.counted() || (!latest && could_be_better(attempt.late_factor));
    };
    const auto is_unread = [&](const SkippedFile& file) {
        return file.unread && (file.problem.empty() || file.problem == column.id);
    };
    return std::ranges::any_of(cell.attempts, is_open) ||
           ((latest || could_be_better(1)) && std::ranges::any_of(row.skipped, is_unread));
}

std::string lateness_of(const Gradebook::Row& row, const Deadline& deadline) {
    int days = 0;
    bool marked = false;
    bool closed = false;
    for (const Gradebook::Cell& cell : row.cells) {
        const Gradebook::Attempt* attempt = cell.counted();
        if (attempt == nullptr) continue;
        days = std::max(days, attempt->days_late);
        marked = marked || attempt->entry.late;
        closed = closed || attempt->after_close;
    }
    if (closed) return "handed in after the close";
    if (days > 0) return count_in_words(static_cast<std::size_t>(days), "day") + " late";
    if (!marked) return "";
    return deadline.late_percent_per_day > 0 ? "late by an unknown time, so nothing was taken off" : "late";
}

std::string note_on(const Gradebook& book, const Gradebook::Row& row, const Deadline& deadline) {
    std::vector<std::string> notes;
    const Participant& person = row.participant;
    if (person.absent) notes.emplace_back("handed in nothing");
    if (!person.absent && book.manifest.has_roster && person.roster_name.empty())
        notes.emplace_back("not on the roster");
    if (!person.group.empty()) notes.push_back("in " + person.group);
    if (std::string lateness = lateness_of(row, deadline); !lateness.empty()) notes.push_back(std::move(lateness));
    const auto lacks_a_result = [](const Gradebook::Cell& cell) {
        return std::ranges::any_of(cell.attempts, [](const Gradebook::Attempt& attempt) { return !attempt.credit; });
    };
    if (std::ranges::any_of(row.cells, lacks_a_result)) notes.emplace_back("not fully judged");
    if (!row.skipped.empty()) notes.push_back(count_in_words(row.skipped.size(), "file") + " skipped");
    for (const Gradebook::Cell& cell : row.cells) {
        if (cell.overridden)
            notes.push_back(cell.overridden->problem + " set by the teacher: " + cell.overridden->reason);
    }
    if (row.overridden) notes.push_back("total set by the teacher: " + row.overridden->reason);
    return join(notes, "; ");
}

void grade_row(Gradebook& book, Gradebook::Row& row, const Deadline& deadline) {
    const bool latest = book.manifest.settings.latest;
    bool settled = true;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
        Gradebook::Cell& cell = row.cells[i];
        Gradebook::Column& column = book.columns[i];
        for (Gradebook::Attempt& attempt : cell.attempts) {
            apply_deadline(attempt, deadline);
            if (attempt.credit) attempt.grade = in_points(*attempt.credit, column) * attempt.late_factor;
        }
        cell.counted_index = attempt_that_counts(cell.attempts, latest);
        if (const Gradebook::Attempt* counted = cell.counted()) {
            cell.earned = counted->grade.value_or(0);
            ++column.tried;
            column.solved += counted->solved ? 1 : 0;
            row.solved += counted->solved ? 1 : 0;
        }
        if (cell.overridden) cell.earned = cell.overridden->grade;
        if (cell.overridden || !is_in_doubt(row, cell, column, latest)) cell.grade = cell.earned;
        settled = settled && cell.grade;
        row.total += cell.earned;
    }
    if (row.cells.empty() && !row.skipped.empty()) settled = false;
    if (row.overridden) row.total = row.overridden->grade;
    if (row.overridden || settled) row.grade = row.total;
    if (has_attempts(row) || !row.skipped.empty()) row.participant.absent = false;
    row.note = note_on(book, row, deadline);
}

void place_overrides(Gradebook& book, const std::vector<GradeOverride>& overrides) {
    std::map<std::string_view, Gradebook::Row*> rows;
    for (Gradebook::Row& row : book.rows) rows.emplace(row.participant.name, &row);
    for (const GradeOverride& given : overrides) {
        const auto row = rows.find(given.participant);
        const auto column = std::ranges::find(book.columns, given.problem, &Gradebook::Column::id);
        const std::optional<double> most = given.problem.empty()          ? book.points
                                           : column == book.columns.end() ? std::nullopt
                                                                          : column->points;
        if (most && given.grade > *most)
            book.manifest.warnings.push_back("the grade that was set for " + quote(given.participant) +
                                             " is above the full points");
        if (row == rows.end() || (!given.problem.empty() && column == book.columns.end())) {
            book.manifest.warnings.push_back("the grade that was set for " + quote(given.participant) +
                                             " is not used: the table has no such " +
                                             (row == rows.end() ? "participant" : "problem"));
        } else if (given.problem.empty()) {
            row->second->overridden = given;
        } else {
            row->second->cells[static_cast<std::size_t>(column - book.columns.begin())].overridden = given;
        }
    }
}

void warn_of_idle_extensions(Gradebook& book, const Assignment& assignment) {
    std::vector<std::string> names;
    for (const Assignment::Person& person : assignment.participants) {
        if ((person.due && person.due < assignment.due) || (person.closes && person.closes < assignment.closes))
            names.push_back(person.name);
    }
    if (!names.empty())
        book.manifest.warnings.push_back(first_few(names) +
                                         ": their own date is before the assignment's, so the assignment's holds");
}

void find_identical_sources(Gradebook& book) {
    for (std::size_t column = 0; column < book.columns.size(); ++column) {
        std::map<std::string_view, std::vector<std::string>> authors;
        for (const Gradebook::Row& row : book.rows) {
            const Gradebook::Attempt* attempt = row.cells[column].counted();
            if (attempt != nullptr && !attempt->shared && !attempt->entry.digest.empty())
                authors[attempt->entry.digest].push_back(attempt->entry.participant);
        }
        for (auto& [digest, names] : authors) {
            if (names.size() > 1) book.identical.push_back({column, std::move(names)});
        }
    }
}

}  // namespace

void give_grades(Gradebook& book) {
    const Assignment none;
    const Assignment& assignment = book.manifest.assignment ? *book.manifest.assignment : none;
    book.points = 0;
    for (const Gradebook::Column& column : book.columns) {
        book.points = book.points && column.points ? std::optional(*book.points + *column.points) : std::nullopt;
        if (book.manifest.assignment && !column.max_score && !column.name.empty())
            book.manifest.warnings.push_back(column.id + ": its score has no bound, so it counts point for point");
    }
    place_overrides(book, assignment.overrides);
    place_overrides(book, book.manifest.overrides);
    std::map<std::string_view, const Assignment::Person*> people;
    for (const Assignment::Person& person : assignment.participants) people.emplace(person.name, &person);
    warn_of_idle_extensions(book, assignment);
    for (Gradebook::Row& row : book.rows) grade_row(book, row, deadline_for(assignment, people[row.participant.name]));

    find_identical_sources(book);
}

}  // namespace grader
