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

        [[nodiscard]] bool failed() const { return verdict && verdict != Verdict::JE && !solved; }

        [[nodiscard]] bool changed() const {
            return verdict && entry.previous && (entry.previous->verdict != *verdict || entry.previous->score != score);
        }
    };
    struct Cell {
        std::vector<Attempt> attempts;  ///< The oldest first; empty if nothing was handed in.
        std::size_t counted_index = 0;

        [[nodiscard]] const Attempt* counted() const { return attempts.empty() ? nullptr : &attempts[counted_index]; }
    };
    struct Row {
        Participant participant;
        std::vector<Cell> cells;  ///< By column.
        std::vector<SkippedFile> skipped;
        double total = 0;
        std::size_t solved = 0;
        std::string note;  ///< As in "handed in nothing".
    };
    struct Column {
        std::string id;
        std::string name;
        std::optional<double> max_score;
        std::size_t tried = 0;  ///< By how many participants.
        std::size_t solved = 0;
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

    std::optional<std::map<std::string, Explanation>> explanations;  ///< By path, if they were asked for.

    /// Null if there is none.
    [[nodiscard]] const Explanation* explanation_of(const Attempt& attempt) const {
        return explanations && explanations->contains(attempt.entry.path) ? &explanations->at(attempt.entry.path)
                                                                          : nullptr;
    }

    /// A judged attempt's report as JSON on one line, by its id.
    std::function<std::string(const std::string& id)> report_text;

    /// Row by row, and in a row column by column.
    void for_each_attempt(const std::function<void(const Attempt&, bool counted)>& visit) const;
};

/// Calls its argument with each current report of a batch.
using ReportWalk = std::function<void(const std::function<void(const Report&)>&)>;

/// A report that the manifest does not list counts as a further attempt, and a refusal as a skipped file. The caller
/// sets `id` and `report_text`.
Gradebook make_gradebook(BatchManifest manifest, const ReportWalk& reports);

}  // namespace grader
