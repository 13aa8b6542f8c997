#include "grader/batch/feedback.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/archive/names.hpp"
#include "grader/archive/zip_writer.hpp"
#include "grader/base/files.hpp"
#include "grader/base/paths.hpp"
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
            text += "\nNot judged yet.\n";
            continue;
        }
        const Report report = report_from_text(book.report_text(attempt.report_id));
        text += "\n" + report_for_people(as_seen_by(report, audience), {});
        if (const Explanation* explanation = book.explanation_of(attempt))
            text += findings_for_people(as_seen_by(*explanation, audience), {});
    }
    return text;
}

std::string feedback_for(const Gradebook& book, const Gradebook::Row& row, Audience audience) {
    std::string text = fmt::format("Feedback for {} on {}\nTotal: {}\n", printable_line(row.participant.name),
                                   printable_line(book.manifest.name), format_credit(row.total));
    for (std::size_t i = 0; i < book.columns.size(); ++i) {
        const Gradebook::Column& column = book.columns[i];
        const Gradebook::Attempt* counted = row.cells[i].counted();
        std::string standing = counted == nullptr ? "no submission" : "no result";
        if (counted != nullptr && counted->credit) {
            standing =
                format_credit(*counted->credit) + (column.max_score ? " of " + format_credit(*column.max_score) : "");
        }
        text += fmt::format("\n== Problem {}: {} ==\n", printable_line(column.id), standing);
        text += feedback_on(book, row.cells[i], audience);
    }
    if (!row.skipped.empty()) text += "\n== Not judged ==\n\n";
    for (const SkippedFile& file : row.skipped)
        text += printable_line(file.path + ": " + as_seen_by(file, audience).reason) + "\n";
    return text;
}

/// Safe on any system, and unlike any in `taken` even where letter case does not count.
std::string feedback_file_name(const std::string& participant, std::set<std::string>& taken) {
    std::string stem = shorten(printable_line(participant), 200);
    std::ranges::replace_if(
        stem, [](char c) { return std::string_view("/\\:*?\"<>|").find(c) != std::string::npos; }, '_');
    if (stem.empty() || stem.starts_with('.') || stem.starts_with('-')) stem.insert(0, "_");
    std::string name = stem + ".txt";
    for (int copy = 2; !taken.insert(fold_name(name)).second; ++copy) name = fmt::format("{} ({}).txt", stem, copy);
    return name;
}

void for_each_feedback_file(const Gradebook& book, Audience audience,
                            const std::function<void(const std::string& name, const std::string& text)>& visit) {
    std::set<std::string> taken;
    for (const Gradebook::Row& row : book.rows) {
        visit(feedback_file_name(row.participant.name, taken), feedback_for(book, row, audience));
    }
}

}  // namespace

void write_feedback_zip(const Gradebook& book, Audience audience, const TextSink& sink) {
    ZipWriter zip(sink);
    for_each_feedback_file(book, audience,
                           [&](const std::string& name, const std::string& text) { zip.add(name, text); });
    zip.finish();
}

void write_feedback(const Gradebook& book, Audience audience, const fs::path& target) {
    if (is_feedback_zip(target)) {
        AtomicFile file(target);
        write_feedback_zip(book, audience, [&](std::string_view piece) { file.write(piece); });
        file.commit();
        return;
    }
    make_directories(target);
    for_each_feedback_file(book, audience, [&](const std::string& name, const std::string& text) {
        AtomicFile file(target / name);
        file.write(text);
        file.commit();
    });
}

bool is_feedback_zip(const fs::path& target) {
    return lower_extension_of(target.native()) == ".zip";
}

}  // namespace grader
