#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/model/batch.hpp"
#include "grader/model/explanation.hpp"
#include "grader/model/report.hpp"
#include "grader/model/source.hpp"

namespace grader {

/// A batch's participants by problems. It holds a few figures of each report, and reads the rest when asked.
struct Gradebook {
    struct Attempt {
        BatchEntry entry;
        std::string report_id;           ///< Empty until it is judged.
        std::optional<Verdict> verdict;  ///< Likewise.
        double score = 0;
        std::optional<double> credit;  ///< What it is worth here; absent if it is not judged, or is a JE.
        bool solved = false;
        std::size_t passed = 0;
        std::size_t total = 0;
        int days_late = 0;
        bool after_close = false;
        double late_factor = 1;
        std::optional<double> grade;  ///< The credit as points of the assignment, if any, times `late_factor`.
        bool shared = false;          ///< It is a group's, and stands in an earlier member's row too.

        [[nodiscard]] bool failed() const { return verdict && verdict != Verdict::JE && !solved; }

        [[nodiscard]] bool changed() const {
            return verdict && entry.previous && (entry.previous->verdict != *verdict || entry.previous->score != score);
        }
    };
    struct Cell {
        std::vector<Attempt> attempts;  ///< The oldest first; empty if nothing was handed in.
        std::size_t counted_index = 0;
        double earned = 0;  ///< By what has been judged so far, or by the override.
        /// The same, but absent while work that is not judged could change it. Handing in nothing earns 0.
        std::optional<double> grade;
        std::optional<GradeOverride> overridden;

        [[nodiscard]] const Attempt* counted() const { return attempts.empty() ? nullptr : &attempts[counted_index]; }
    };
    struct Row {
        Participant participant;
        std::vector<Cell> cells;  ///< By column.
        std::vector<SkippedFile> skipped;
        double total = 0;  ///< What its cells have earned, or the override.
        std::size_t solved = 0;
        std::string note;             ///< As in "handed in nothing".
        std::optional<double> grade;  ///< The total, but absent if a cell's grade is.
        std::optional<GradeOverride> overridden;
    };
    struct Column {
        std::string id;
        std::string name;
        std::optional<double> max_score;
        std::size_t tried = 0;  ///< By how many participants.
        std::size_t solved = 0;
        std::optional<double> points;  ///< The full grade: the assignment's points, or else `max_score`.
    };
    /// Participants, or groups, whose counted attempts are the same byte for byte.
    struct IdenticalSources {
        std::size_t column = 0;
        std::vector<std::string> participants;
    };
    struct HardTest {
        std::size_t column = 0;
        std::string test;
        std::size_t failed = 0;  ///< How many participants failed it, in any attempt.
    };

    std::string id;
    BatchManifest manifest;  ///< Without its entries and participants, which are in the rows.
    std::vector<Column> columns;
    std::vector<Row> rows;
    std::vector<HardTest> hardest_tests;  ///< The most failed first.
    std::map<Verdict, std::uint64_t> verdicts;
    std::size_t submissions = 0;
    std::size_t judged = 0;
    std::optional<double> points;  ///< Of all columns; absent if one has no bound.
    std::vector<IdenticalSources> identical;
    bool cancelled = false;  ///< What is not judged will stay so until the batch is resumed.

    std::optional<std::map<std::string, Explanation>> explanations;  ///< By path, if they were asked for.

    /// Null if there is none.
    [[nodiscard]] const Explanation* explanation_of(const Attempt& attempt) const {
        return explanations && explanations->contains(attempt.entry.path) ? &explanations->at(attempt.entry.path)
                                                                          : nullptr;
    }

    /// A judged attempt's report as JSON on one line, by its id.
    std::function<std::string(const std::string& id)> report_text;

    /// A judged attempt's files.
    std::function<Source(const Attempt&)> source_of;

    /// Row by row, and in a row column by column. A group's attempt comes once.
    void for_each_attempt(const std::function<void(const Attempt&, bool counted)>& visit) const;
};

/// Calls its argument with each current report of a batch.
using ReportWalk = std::function<void(const std::function<void(const Report&)>&)>;

/// A report that the manifest does not list counts as a further attempt, and a refusal as a skipped file. An
/// assignment gives the columns, and a row to each of its participants. The caller sets `id`, `cancelled`,
/// `report_text` and `source_of`.
Gradebook make_gradebook(BatchManifest manifest, const ReportWalk& reports);

}  // namespace grader
