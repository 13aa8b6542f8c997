#include "grader/model/scoreboard.hpp"

#include <algorithm>
#include <tuple>

#include "grader/model/audience.hpp"

namespace grader {
namespace {

constexpr std::int64_t minutes_a_rejection = 20;

Scoreboard::Cell cell_by_points(const Gradebook::Cell& cell) {
    const auto is_pending = [](const Gradebook::Attempt& attempt) { return !attempt.credit; };
    return {.points = coarse_score(cell.earned),
            .solved = cell.counted() != nullptr && cell.counted()->solved,
            .attempts = cell.attempts.size(),
            .pending = static_cast<std::size_t>(std::ranges::count_if(cell.attempts, is_pending))};
}

Scoreboard::Cell cell_by_icpc_rules(const Gradebook::Cell& cell, Instant start) {
    Scoreboard::Cell result;
    for (const Gradebook::Attempt& attempt : cell.attempts) {
        if (attempt.days_late > 0 || attempt.after_close || attempt.verdict == Verdict::CE) continue;
        ++(attempt.credit ? result.attempts : result.pending);
        if (!attempt.solved) continue;
        const auto elapsed = std::max(attempt.entry.handed_in.value_or(start), start) - start;
        return {1, true, result.attempts, result.pending, elapsed / std::chrono::minutes(1)};
    }
    return result;
}

/// The less, the better.
auto standing_of(const Scoreboard::Row& row) {
    std::int64_t last = 0;
    for (const Scoreboard::Cell& cell : row.cells) last = std::max(last, cell.minute);
    return std::tuple(-row.total, row.penalty_minutes, last);
}

}  // namespace

Scoreboard make_scoreboard(const Gradebook& book, Instant start) {
    const Assignment& assignment = book.manifest.assignment.value();
    const bool icpc = assignment.scoreboard == ScoreboardKind::Icpc;
    Scoreboard board;
    for (const Gradebook::Row& person : book.rows) {
        Scoreboard::Row row{.participant = person.participant.name, .total = icpc ? 0 : coarse_score(person.total)};
        for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
            const Scoreboard::Cell& cell = row.cells.emplace_back(icpc ? cell_by_icpc_rules(person.cells[i], start)
                                                                       : cell_by_points(person.cells[i]));
            if (!icpc || !cell.solved) continue;
            ++row.total;
            row.penalty_minutes += cell.minute + minutes_a_rejection * static_cast<std::int64_t>(cell.attempts - 1);
        }
        board.rows.push_back(std::move(row));
    }
    std::ranges::stable_sort(board.rows, {}, standing_of);
    for (std::size_t i = 1; i < board.rows.size(); ++i) {
        const Scoreboard::Row& above = board.rows[i - 1];
        board.rows[i].rank = standing_of(board.rows[i]) == standing_of(above) ? above.rank : i + 1;
    }
    return board;
}

}  // namespace grader
