#include "grader/report/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"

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
    if (book.judged < book.submissions) text += fmt::format(", {} not judged yet", book.submissions - book.judged);
    if (absent > 0) text += fmt::format(", {} absent", absent);
    if (!book.manifest.skipped.empty())
        text += ", " + count_in_words(book.manifest.skipped.size(), "file") + " skipped";
    const BatchSettings& settings = book.manifest.settings;
    return text + fmt::format(". The {} attempt counts{}.", settings.latest ? "latest" : "best",
                              settings.partial ? ", for the share of tests passed" : "");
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
