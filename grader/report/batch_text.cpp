#include "grader/report/batch_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"
#include "grader/model/solution_path.hpp"
#include "grader/report/text.hpp"
#include "grader/report/text_table.hpp"

namespace grader {
namespace {

/// More problems than this are listed, not laid side by side.
constexpr std::size_t most_columns = 8;

TextCell cell_for_people(const Gradebook& book, const Gradebook::Row& row, std::size_t column) {
    const Gradebook::Cell& cell = row.cells[column];
    const Gradebook::Attempt* attempt = cell.counted();
    if (cell.overridden) return {"set to " + grade_text(cell)};
    if (attempt == nullptr) return {cell.grade ? "-" : "?", Verdict::Skipped};
    if (!attempt->verdict) return {std::string(unjudged_in_words(book)), Verdict::Skipped};
    std::string text(to_string(*attempt->verdict));
    const bool goes_without_saying = attempt->solved ? attempt->late_factor == 1 : cell.earned == 0;
    if (!cell.grade && attempt->credit) text += " ?";
    if (cell.grade && !goes_without_saying) text += " " + grade_text(cell);
    if (cell.attempts.size() > 1) text += fmt::format(" ({})", cell.attempts.size());
    return {text, attempt->verdict};
}

std::string side_by_side(const Gradebook& book, const Style& style) {
    std::vector<TextRow> rows{{{"Participant"}}};
    for (const Gradebook::Column& column : book.columns) rows[0].push_back({column.id});
    rows[0].insert(rows[0].end(), {{"Total"}, {""}});
    for (const Gradebook::Row& row : book.rows) {
        TextRow& line = rows.emplace_back(TextRow{{row.participant.name}});
        for (std::size_t i = 0; i < row.cells.size(); ++i) line.push_back(cell_for_people(book, row, i));
        line.insert(line.end(), {{row.grade ? grade_text(row) : "?"}, {row.note}});
    }
    return lay_out_table(std::move(rows), style);
}

std::string one_below_another(const Gradebook& book, const Style& style) {
    std::vector<TextRow> rows{{{"Participant"}, {"Problem"}, {"Result"}, {""}}};
    for (const Gradebook::Row& row : book.rows) {
        rows.push_back({{row.participant.name}, {"total"}, {row.grade ? grade_text(row) : "?"}, {row.note}});
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            if (row.cells[i].counted() != nullptr)
                rows.push_back({{""}, {book.columns[i].id}, cell_for_people(book, row, i)});
        }
    }
    return lay_out_table(std::move(rows), style);
}

std::string remarks_for_people(std::string_view title, std::string_view last_heading,
                               const std::vector<FileRemark>& remarks, const Style& style) {
    if (remarks.empty()) return {};
    std::vector<TextRow> rows{{{std::string(title)}, {"Participant"}, {std::string(last_heading)}}};
    for (const FileRemark& remark : remarks) rows.push_back({{remark.path}, {remark.participant}, {remark.reason}});
    return "\n" + lay_out_table(std::move(rows), style);
}

std::vector<FileRemark> judge_errors_in(const Gradebook& book) {
    std::vector<FileRemark> errors;
    book.for_each_attempt([&](const Gradebook::Attempt& attempt, bool /*counted*/) {
        if (attempt.verdict != Verdict::JE) return;
        const Report report = report_from_text(book.report_text(attempt.report_id));
        errors.push_back({attempt.entry.path, attempt.entry.participant, shorten(trim(report.message), 300)});
    });
    return errors;
}

std::string warnings_for_people(const std::vector<std::string>& warnings, const Style& style) {
    std::string text = "\n";
    for (const std::string& warning : warnings) text += style.bold("Warning: ") + printable_line(warning) + "\n";
    return text;
}

std::string identical_for_people(const Gradebook& book, const Style& style) {
    std::vector<TextRow> rows{{{"Identical sources"}, {"Handed in by"}}};
    for (const auto& [column, participants] : book.identical) {
        rows.push_back({{book.columns[column].id},
                        {participants.size() > 10 ? first_few(participants) : join(participants, ", ")}});
    }
    return book.identical.empty() ? "" : "\n" + lay_out_table(std::move(rows), style);
}

std::string line_if_any(const std::string& text) {
    return text.empty() ? "" : printable_line(text) + ".\n";
}

/// A reason without the problem and the path that it starts with, so that like causes are counted together.
std::string cause_in(const std::string& reason) {
    return problem_blamed_in(reason).empty() ? reason : "the problem: " + reason.substr(reason.rfind(": ") + 2);
}

/// A repository may hold a thousand of them, so they are counted by reason.
std::string skipped_by_reason(const std::vector<SkippedFile>& skipped, const Style& style) {
    std::map<std::string, std::vector<std::string>> names;
    for (const SkippedFile& file : skipped) {
        const std::string_view number = number_of_titled_folder(name_of(folder_of(file.path)));
        names[cause_in(file.reason)].emplace_back(number.empty() ? file.path : number);
    }
    if (names.empty()) return {};
    std::vector<TextRow> rows{{{"Not judgeable"}, {"Such as"}, {"Reason"}}};
    for (const auto& [reason, files] : names) {
        rows.push_back({{std::to_string(files.size())}, {files[0]}, {reason}});
    }
    return "\n" + lay_out_table(std::move(rows), style);
}

/// As remarks_for_people, without the participant.
std::string own_remarks(const std::string& title, const std::string& last_heading,
                        const std::vector<FileRemark>& remarks, const Style& style) {
    std::vector<TextRow> rows{{{title}, {last_heading}}};
    for (const FileRemark& remark : remarks) rows.push_back({{remark.path}, {remark.reason}});
    return remarks.empty() ? "" : "\n" + lay_out_table(std::move(rows), style);
}

std::string repository_for_people(const Gradebook& book, const Style& style) {
    std::vector<TextRow> failing{{{"Failing"}, {"Result"}, {"Passed"}, {"File"}}};
    std::size_t solved = 0;
    book.for_each_attempt([&](const Gradebook::Attempt& attempt, bool /*counted*/) {
        solved += attempt.solved ? 1 : 0;
        if (!attempt.failed()) return;
        failing.push_back({{attempt.entry.problem},
                           {std::string(to_string(*attempt.verdict)), attempt.verdict},
                           {fmt::format("{}/{}", attempt.passed, attempt.total)},
                           {attempt.entry.path}});
    });
    const std::size_t failed = failing.size() - 1;
    const std::size_t total = book.submissions + book.manifest.skipped.size();
    std::string text = failed == 0 ? "" : "\n" + lay_out_table(std::move(failing), style);
    text += skipped_by_reason(book.manifest.skipped, style);
    text += own_remarks("Judge error", "Cause", judge_errors_in(book), style);
    text += own_remarks("Changed since the last run", "Change", changes_in_words(book), style);
    return text + warnings_for_people(book.manifest.warnings, style) +
           fmt::format("{}: {} solved, {} failing, {} not judgeable.\n", count_in_words(total, "solution"), solved,
                       failed, total - solved - failed);
}

}  // namespace

std::string result_line(const Report& report, const Style& style) {
    return fmt::format("{}  {:9}  {}\n",
                       style.in_colour_of(report.verdict, fmt::format("{:3}", to_string(report.verdict))),
                       printable_line(report.problem.id), printable_line(report.submission.name));
}

std::string batch_for_people(const Gradebook& book, const Style& style) {
    if (book.manifest.own_repository) return repository_for_people(book, style);
    std::string text = book.columns.size() > most_columns ? one_below_another(book, style) : side_by_side(book, style);
    text += remarks_for_people("Skipped", "Reason", book.manifest.skipped, style);
    text += remarks_for_people("Judge error", "Cause", judge_errors_in(book), style);
    text += remarks_for_people("Changed since the last run", "Change", changes_in_words(book), style);
    text += identical_for_people(book, style) + warnings_for_people(book.manifest.warnings, style);
    if (const std::vector<std::string> names = participants_without_grade(book); !names.empty())
        text += style.bold("No grade, since work could not be judged: ") + printable_line(join(names, "; ")) + "\n";
    return text + line_if_any(recognition_in_words(book)) + summary_in_words(book) + "\n";
}

std::string findings_before_judging(const BatchManifest& manifest, const Style& style) {
    return line_if_any(recognition_in_words(unjudged_gradebook(manifest))) +
           warnings_for_people(manifest.warnings, style).substr(1);
}

std::string manifest_for_people(const BatchManifest& manifest, const Style& style) {
    std::vector<TextRow> rows{{{"Participant"}, {"Problem"}, {"File"}, {""}}};
    const Gradebook book = unjudged_gradebook(manifest);
    book.for_each_attempt([&](const Gradebook::Attempt& attempt, bool /*counted*/) {
        const BatchEntry& entry = attempt.entry;
        std::vector<std::string> notes;
        if (entry.attempt > 1) notes.push_back(fmt::format("attempt {}", entry.attempt));
        if (entry.late || attempt.after_close) notes.push_back(lateness_in_words(attempt));
        if (!entry.companions.empty()) notes.push_back("with " + join(entry.companions, ", "));
        rows.push_back({{entry.participant}, {entry.problem}, {entry.path}, {join(notes, "; ")}});
    });
    std::size_t present = 0;
    for (const Participant& person : manifest.participants) {
        if (!person.absent) ++present;
        if (!person.group.empty()) rows.push_back({{person.name}, {"-"}, {"-"}, {"in " + person.group}});
        if (!manifest.has_roster || !(person.absent || person.roster_name.empty())) continue;
        rows.push_back({{person.name}, {"-"}, {"-"}, {person.absent ? "handed in nothing" : "not on the roster"}});
    }
    return lay_out_table(std::move(rows), style) + remarks_for_people("Skipped", "Reason", manifest.skipped, style) +
           warnings_for_people(manifest.warnings, style) + line_if_any(recognition_in_words(book)) +
           fmt::format("Would judge {} by {}, and skip {}.\n", count_in_words(manifest.entries.size(), "submission"),
                       count_in_words(present, "participant"), count_in_words(manifest.skipped.size(), "file"));
}

}  // namespace grader
