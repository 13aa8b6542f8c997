#include "grader/report/batch_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"
#include "grader/report/text.hpp"

namespace grader {
namespace {

/// More problems than this are listed, not laid side by side.
constexpr std::size_t most_columns = 8;

struct TextCell {
    std::string text;
    std::optional<Verdict> colour;
};
using TextRow = std::vector<TextCell>;

/// The first row is the heading.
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

TextCell cell_for_people(const Gradebook::Cell& cell) {
    const Gradebook::Attempt* attempt = cell.counted();
    if (attempt == nullptr) return {"-", Verdict::Skipped};
    if (!attempt->verdict) return {"waiting", Verdict::Skipped};
    std::string text(to_string(*attempt->verdict));
    if (!attempt->solved && attempt->credit.value_or(0) != 0) text += " " + format_credit(*attempt->credit);
    if (cell.attempts.size() > 1) text += fmt::format(" ({})", cell.attempts.size());
    return {text, attempt->verdict};
}

std::string side_by_side(const Gradebook& book, const Style& style) {
    std::vector<TextRow> rows{{{"Participant"}}};
    for (const Gradebook::Column& column : book.columns) rows[0].push_back({column.id});
    rows[0].insert(rows[0].end(), {{"Total"}, {""}});
    for (const Gradebook::Row& row : book.rows) {
        TextRow& line = rows.emplace_back(TextRow{{row.participant.name}});
        for (const Gradebook::Cell& cell : row.cells) line.push_back(cell_for_people(cell));
        line.insert(line.end(), {{format_credit(row.total)}, {row.note}});
    }
    return lay_out_table(std::move(rows), style);
}

std::string one_below_another(const Gradebook& book, const Style& style) {
    std::vector<TextRow> rows{{{"Participant"}, {"Problem"}, {"Result"}, {""}}};
    for (const Gradebook::Row& row : book.rows) {
        rows.push_back({{row.participant.name}, {"total"}, {format_credit(row.total)}, {row.note}});
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            if (row.cells[i].counted() != nullptr)
                rows.push_back({{""}, {book.columns[i].id}, cell_for_people(row.cells[i])});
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

}  // namespace

std::string batch_for_people(const Gradebook& book, const Style& style) {
    std::string text = book.columns.size() > most_columns ? one_below_another(book, style) : side_by_side(book, style);
    text += remarks_for_people("Skipped", "Reason", book.manifest.skipped, style);
    text += remarks_for_people("Judge error", "Cause", judge_errors_in(book), style);
    text += remarks_for_people("Changed since the last run", "Change", changes_in_words(book), style);
    return text + warnings_for_people(book.manifest.warnings, style) + summary_in_words(book) + "\n";
}

std::string manifest_for_people(const BatchManifest& manifest, const Style& style) {
    std::vector<TextRow> rows{{{"Participant"}, {"Problem"}, {"File"}, {""}}};
    for (const BatchEntry& entry : manifest.entries) {
        std::vector<std::string> notes;
        if (entry.attempt > 1) notes.push_back(fmt::format("attempt {}", entry.attempt));
        if (entry.late) notes.emplace_back("late");
        if (!entry.companions.empty()) notes.push_back("with " + join(entry.companions, ", "));
        rows.push_back({{entry.participant}, {entry.problem}, {entry.path}, {join(notes, "; ")}});
    }
    std::size_t present = 0;
    for (const Participant& person : manifest.participants) {
        if (!person.absent) ++present;
        if (!manifest.has_roster || !(person.absent || person.roster_name.empty())) continue;
        rows.push_back({{person.name}, {"-"}, {"-"}, {person.absent ? "handed in nothing" : "not on the roster"}});
    }
    return lay_out_table(std::move(rows), style) + remarks_for_people("Skipped", "Reason", manifest.skipped, style) +
           warnings_for_people(manifest.warnings, style) +
           fmt::format("Would judge {} by {}, and skip {}.\n", count_in_words(manifest.entries.size(), "submission"),
                       count_in_words(present, "participant"), count_in_words(manifest.skipped.size(), "file"));
}

}  // namespace grader
