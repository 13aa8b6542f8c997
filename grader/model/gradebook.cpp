#include "grader/model/gradebook.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <tuple>
#include <utility>

#include "grader/base/text.hpp"
#include "grader/model/grades.hpp"

namespace grader {
namespace {

using Attempt = Gradebook::Attempt;

/// A scored problem gives partial credit by its own rules.
std::optional<double> credit_for(const Report& report, bool partial) {
    if (report.verdict == Verdict::JE) return std::nullopt;
    if (!partial || report.groups || report.total == 0) return report.score;
    return report.max_score.value_or(100) * static_cast<double>(report.passed) / static_cast<double>(report.total);
}

class GradebookBuilder {
public:
    explicit GradebookBuilder(BatchManifest manifest) {
        for (Participant& participant : std::exchange(manifest.participants, {})) {
            const std::string name = participant.name;
            if (!participant.group.empty()) members_[participant.group].push_back(name);
            row_of(name).participant = std::move(participant);
        }
        if (manifest.assignment) {
            manifest.settings.partial = manifest.settings.partial || manifest.assignment->partial;
            for (const Assignment::Person& person : manifest.assignment->participants) {
                if (!row_at_.contains(person.name))
                    row_of(person.name).participant = {person.name, person.name, person.id, true};
            }
        }
        for (BatchEntry& entry : std::exchange(manifest.entries, {})) add_attempt(std::move(entry));
        book_.manifest = std::move(manifest);
    }

    void add(const Report& report) {
        const std::string participant = report.participant.value_or("");
        const std::string path = report.path.value_or(report.submission.name);
        const auto listed = attempt_at_.find({participant, report.problem.id, path});
        Attempt& attempt = listed != attempt_at_.end() && !attempts_[listed->second].verdict
                               ? attempts_[listed->second]
                               : add_attempt({.participant = participant,
                                              .problem = report.problem.id,
                                              .path = path,
                                              .attempt = std::numeric_limits<std::uint32_t>::max() + attempts_.size()});
        if (report.refusal) {
            refused_.insert(attempt.entry.path);
            return add_skipped(book_.manifest, attempt.entry,
                               skip_reason(report.problem.id, report.refusal->scope, report.message));
        }
        attempt.report_id = report.id;
        if (attempt.entry.digest.empty()) attempt.entry.digest = report.submission.digest;
        attempt.verdict = report.verdict;
        attempt.score = report.score;
        attempt.credit = credit_for(report, book_.manifest.settings.partial);
        attempt.solved = report.solved();
        attempt.passed = report.passed;
        attempt.total = report.total;
        ++book_.judged;
        ++book_.verdicts[report.verdict];

        Gradebook::Column& column = columns_[report.problem.id];
        column.name = report.problem.name;
        column.max_score = report.max_score;
        std::erase_if(shared_warnings_.try_emplace(report.problem.id, report.warnings).first->second,
                      [&](const std::string& text) { return std::ranges::count(report.warnings, text) == 0; });
        for (const TestResult& test : report.tests) {
            if (!test.failed() || test.verdict == Verdict::JE) continue;
            failures_[{report.problem.id, test.name}].merge(rows_of(participant));
        }
    }

    Gradebook finish() {
        std::erase_if(attempts_, [&](const Attempt& attempt) {
            return !attempt.verdict && refused_.contains(attempt.entry.path);
        });
        add_columns();
        std::map<std::string, std::size_t> column_at;
        for (const Gradebook::Column& column : book_.columns) column_at.emplace(column.id, column_at.size());

        for (const SkippedFile& file : book_.manifest.skipped) {
            if (file.participant.empty()) continue;
            for (const std::size_t row : rows_of(file.participant)) book_.rows[row].skipped.push_back(file);
        }
        for (Gradebook::Row& row : book_.rows) row.cells.resize(book_.columns.size());
        book_.submissions = attempts_.size();
        std::ranges::stable_sort(attempts_, {}, [](const Attempt& attempt) { return attempt.entry.attempt; });
        for (Attempt& attempt : attempts_) {
            for (const std::size_t row : rows_of(attempt.entry.participant)) {
                Gradebook::Cell& cell = book_.rows[row].cells[column_at.at(attempt.entry.problem)];
                cell.attempts.push_back(attempt);
                attempt.shared = true;
            }
        }
        give_grades(book_);
        for (Gradebook::Row& row : book_.rows) {
            for (Gradebook::Cell& cell : row.cells) {
                for (std::size_t number = 1; Attempt & attempt : cell.attempts) attempt.entry.attempt = number++;
            }
        }

        for (const auto& [test, rows] : failures_) {
            book_.hardest_tests.push_back({column_at.at(test.first), test.second, rows.size()});
        }
        std::ranges::stable_sort(book_.hardest_tests, std::greater(), &Gradebook::HardTest::failed);
        book_.hardest_tests.resize(std::min<std::size_t>(book_.hardest_tests.size(), 10));
        add_shared_warnings();
        return std::move(book_);
    }

private:
    /// The assignment's problems in its order, and then any others by their ids.
    void add_columns() {
        for (const Attempt& attempt : attempts_) columns_.try_emplace(attempt.entry.problem);
        const std::optional<Assignment>& assignment = book_.manifest.assignment;
        for (std::size_t i = 0; assignment && i < assignment->problems.size(); ++i) {
            const auto& [id, points] = assignment->problems[i];
            Gradebook::Column& column = book_.columns.emplace_back(columns_[id]);
            column.id = id;
            column.points = points;
            columns_.erase(id);
        }
        const std::ptrdiff_t assigned = std::ssize(book_.columns);
        for (auto& [id, column] : columns_) {
            column.id = id;
            column.points = assignment ? 0 : column.max_score;
            book_.columns.push_back(column);
        }
        std::ranges::sort(book_.columns.begin() + assigned, book_.columns.end(), natural_less, &Gradebook::Column::id);
    }

    /// What every report on a problem warns of is said once, for the most problems first. Where many warnings differ
    /// only in the details after a colon, those are left to the reports.
    void add_shared_warnings() {
        constexpr std::size_t most_warnings = 8;
        const auto start_of = [](const std::string& text) { return text.substr(0, text.find(": ")); };
        std::map<std::string, std::set<std::string>> variants;
        for (const auto& [id, texts] : shared_warnings_) {
            for (const std::string& text : texts) variants[start_of(text)].insert(text);
        }
        std::map<std::string, std::vector<std::string>> problems;
        for (const Gradebook::Column& column : book_.columns) {
            for (const std::string& text : shared_warnings_[column.id]) {
                const std::string start = start_of(text);
                problems[variants[start].size() > 4 ? start + "; each report has the details" : text].push_back(
                    column.id);
            }
        }
        std::vector<std::pair<std::string, std::vector<std::string>>> listed(problems.begin(), problems.end());
        std::ranges::stable_sort(listed, std::greater(), [](const auto& pair) { return pair.second.size(); });
        std::vector<std::string>& warnings = book_.manifest.warnings;
        for (const auto& [text, ids] : std::span(listed).first(std::min(listed.size(), most_warnings)))
            warnings.push_back(first_few(ids) + ": " + text);
        if (listed.size() > most_warnings)
            warnings.push_back("the reports have " + count_in_words(listed.size() - most_warnings, "more warning"));
    }

    Gradebook::Row& row_of(const std::string& participant) {
        const auto [at, fresh] = row_at_.emplace(participant, book_.rows.size());
        if (fresh) book_.rows.push_back({{participant}});
        return book_.rows[at->second];
    }

    /// The indexes of a group's members, or of the one person.
    std::set<std::size_t> rows_of(const std::string& participant) {
        std::set<std::size_t> rows;
        if (const auto group = members_.find(participant); group != members_.end()) {
            for (const std::string& member : group->second) rows.insert(row_at_.at(member));
        } else {
            row_of(participant);
            rows.insert(row_at_.at(participant));
        }
        return rows;
    }

    Attempt& add_attempt(BatchEntry entry) {
        rows_of(entry.participant);
        attempt_at_.emplace(std::tuple(entry.participant, entry.problem, entry.path), attempts_.size());
        return attempts_.emplace_back(Attempt{std::move(entry)});
    }

    Gradebook book_;
    std::vector<Attempt> attempts_;
    std::set<std::string> refused_;  ///< Paths.
    std::map<std::tuple<std::string, std::string, std::string>, std::size_t> attempt_at_;
    std::map<std::string, std::size_t> row_at_;
    std::map<std::string, std::vector<std::string>> members_;  ///< By group.
    std::map<std::string, Gradebook::Column> columns_;
    std::map<std::string, std::vector<std::string>> shared_warnings_;  ///< By problem.
    std::map<std::pair<std::string, std::string>, std::set<std::size_t>> failures_;
};

}  // namespace

void Gradebook::for_each_attempt(const std::function<void(const Attempt&, bool counted)>& visit) const {
    for (const Row& row : rows) {
        for (const Cell& cell : row.cells) {
            for (const Attempt& attempt : cell.attempts) {
                if (!attempt.shared) visit(attempt, &attempt == cell.counted());
            }
        }
    }
}

Gradebook make_gradebook(BatchManifest manifest, const ReportWalk& reports) {
    GradebookBuilder builder(std::move(manifest));
    reports([&](const Report& report) { builder.add(report); });
    return builder.finish();
}

}  // namespace grader
