#include "grader/batch/feedback.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"
#include "grader/report/explanation_text.hpp"
#include "grader/report/text.hpp"

namespace grader {
namespace {

std::string feedback_on(const Gradebook& book, const Gradebook::Cell& cell, Audience audience) {
    std::string text;
    for (const Gradebook::Attempt& attempt : cell.attempts) {
        text += "\n" + printable_line(attempt.entry.path);
        if (cell.attempts.size() > 1) {
            text += fmt::format(" (attempt {}{})", attempt.entry.attempt,
                                &attempt == cell.counted() ? ", which counts" : "");
        }
        if (!attempt.verdict) {
            text += book.cancelled ? "\nNot judged: judging was cancelled.\n" : "\nNot judged yet.\n";
            continue;
        }
        const Report report = report_from_text(book.report_text(attempt.report_id));
        text += "\n" + report_for_people(as_seen_by(report, audience), {});
        if (const Explanation* explanation = book.explanation_of(attempt))
            text += findings_for_people(as_seen_by(*explanation, audience), {});
    }
    return text;
}

std::string standing_in_words(const Gradebook::Cell& cell, const Gradebook::Column& column) {
    if (!cell.grade) return "no result";
    if (cell.attempts.empty() && !cell.overridden) return "no submission";
    return format_credit(*cell.grade) + (column.points ? " of " + format_credit(*column.points) : "");
}

std::string override_in_words(const std::optional<GradeOverride>& given) {
    return given ? "Set by the teacher: " + printable(given->reason) + "\n" : "";
}

/// A group's is without the grades, which may differ from member to member.
std::string feedback_for(const Gradebook& book, const Gradebook::Row& row, Audience audience, bool for_group) {
    std::string text =
        fmt::format("Feedback for {} on {}\n", printable_line(for_group ? row.participant.group : row.participant.name),
                    printable_line(title_of(book)));
    if (!for_group) {
        text +=
            "Total: " + (row.grade ? format_credit(*row.grade) : "none yet, since not all of this was judged") + "\n";
        text += override_in_words(row.overridden);
    }
    for (std::size_t i = 0; i < book.columns.size(); ++i) {
        const Gradebook::Cell& cell = row.cells[i];
        text += fmt::format("\n== Problem {}{} ==\n", printable_line(book.columns[i].id),
                            for_group ? "" : ": " + standing_in_words(cell, book.columns[i]));
        const std::string lateness = cell.counted() == nullptr ? "" : lateness_in_words(*cell.counted());
        if (!for_group && !lateness.empty()) text += "This was " + lateness + ".\n";
        if (!for_group) text += override_in_words(cell.overridden);
        text += feedback_on(book, cell, audience);
    }
    if (!row.skipped.empty()) text += "\n== Not judged ==\n\n";
    for (const SkippedFile& file : row.skipped)
        text += printable_line(file.path + ": " + as_seen_by(file, audience).reason) + "\n";
    return text;
}

/// Moodle splits the folder's name at '_', and takes the second part for the number of a person or a team.
std::string moodle_feedback_path(const std::string& name, const std::string& number) {
    std::set<std::string> none;
    const std::string shown = replace_all(unique_file_name(replace_all(name, " (" + number + ")", ""), none), "_", " ");
    return fmt::format("{}_{}_assignsubmission_file/feedback.txt", trim(shown), number);
}

}  // namespace

FileSet feedback_files(const Gradebook& book, Audience audience, bool zipped) {
    return [&book, audience, for_moodle = zipped && book.manifest.platform == "moodle"](const FileVisitor& visit) {
        std::set<std::string> taken;
        std::set<std::string> groups;
        const bool has_groups =
            std::ranges::any_of(book.rows, [](const auto& row) { return !row.participant.group.empty(); });
        for (const Gradebook::Row& row : book.rows) {
            const Participant& person = row.participant;
            if (for_moodle && is_number(person.group_id)) {
                if (groups.insert(person.group_id).second)
                    visit(moodle_feedback_path(person.group, person.group_id), feedback_for(book, row, audience, true));
                continue;
            }
            // Where teams hand in, Moodle would take a person's number for a team's.
            const bool numbered = for_moodle && is_number(person.platform_id) && !(person.absent && has_groups);
            visit(numbered ? moodle_feedback_path(person.name, person.platform_id)
                           : unique_file_name(person.name, taken) + ".txt",
                  feedback_for(book, row, audience, false));
        }
    };
}

}  // namespace grader
