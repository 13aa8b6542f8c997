#include "grader/report/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/base/text.hpp"
#include "grader/model/platform.hpp"

namespace grader {

std::string format_credit(double credit) {
    std::string text = fmt::format("{:.2f}", credit);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string summary_in_words(const Gradebook& book) {
    const auto absent = static_cast<std::size_t>(
        std::ranges::count_if(book.rows, [](const Gradebook::Row& row) { return row.participant.absent; }));
    std::string text = fmt::format("{} by {}", count_in_words(book.submissions, "submission"),
                                   count_in_words(book.rows.size() - absent, "participant"));
    if (book.judged < book.submissions)
        text += fmt::format(", {} not judged{}", book.submissions - book.judged, book.cancelled ? "" : " yet");
    if (absent > 0) text += fmt::format(", {} absent", absent);
    if (!book.manifest.skipped.empty())
        text += ", " + count_in_words(book.manifest.skipped.size(), "file") + " skipped";
    const BatchSettings& settings = book.manifest.settings;
    return text + fmt::format(". The {} attempt counts{}.", settings.latest ? "latest" : "best",
                              settings.partial ? ", for the share of tests passed" : "");
}

const std::string& title_of(const Gradebook& book) {
    return book.manifest.assignment ? book.manifest.assignment->name : book.manifest.name;
}

Gradebook unjudged_gradebook(BatchManifest manifest) {
    return make_gradebook(std::move(manifest), [](const auto& /*visit*/) {});
}

std::string recognition_in_words(const Gradebook& book) {
    const std::string_view platform = platform_title(book.manifest.platform);
    if (platform.empty()) return "";
    std::size_t people = 0;
    std::size_t late = 0;
    std::set<std::string_view> groups;
    for (const Gradebook::Row& row : book.rows) {
        const auto is_late = [](const Gradebook::Cell& cell) {
            return !cell.attempts.empty() && cell.attempts.back().entry.late;
        };
        people += row.participant.absent ? 0 : 1;
        late += std::ranges::any_of(row.cells, is_late) ? 1 : 0;
        if (!row.participant.group.empty()) groups.insert(row.participant.group);
    }
    std::string text = fmt::format("{}: {} {}", platform, people, people == 1 ? "person" : "people");
    if (!groups.empty()) text += ", " + count_in_words(groups.size(), "group");
    return late > 0 ? text + fmt::format(", {} late", late) : text;
}

std::string lateness_in_words(const Gradebook::Attempt& attempt) {
    if (attempt.after_close) return "handed in after the close, so it earns nothing";
    if (attempt.days_late == 0) return attempt.entry.late ? "late" : "";
    const std::string days = count_in_words(static_cast<std::size_t>(attempt.days_late), "day") + " late";
    if (attempt.late_factor == 1) return days;
    return fmt::format("{}, so it keeps {}% of its credit", days, format_credit(100 * attempt.late_factor));
}

std::string grade_text(const Gradebook::Cell& cell) {
    return cell.grade && (cell.overridden || !cell.attempts.empty()) ? format_credit(*cell.grade) : "";
}

std::string grade_text(const Gradebook::Row& row) {
    return row.grade ? format_credit(*row.grade) : "";
}

std::string_view unjudged_in_words(const Gradebook& book) {
    return book.cancelled ? "cancelled" : "not judged yet";
}

std::vector<std::string> participants_without_grade(const Gradebook& book) {
    std::vector<std::string> names;
    for (const Gradebook::Row& row : book.rows) {
        if (!row.grade) names.push_back(row.participant.name);
    }
    return names;
}

std::vector<FileRemark> changes_in_words(const Gradebook& book) {
    std::vector<FileRemark> changes;
    book.for_each_attempt([&](const Gradebook::Attempt& attempt, bool /*counted*/) {
        if (!attempt.changed()) return;
        const BatchEntry::Outcome& before = *attempt.entry.previous;
        changes.push_back(
            {attempt.entry.path, attempt.entry.participant,
             before.verdict != attempt.verdict
                 ? fmt::format("{} → {}", to_string(before.verdict), to_string(*attempt.verdict))
                 : fmt::format("{} → {} points", format_credit(before.score), format_credit(attempt.score))});
    });
    return changes;
}

}  // namespace grader
