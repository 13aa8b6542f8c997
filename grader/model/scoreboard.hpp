#pragma once

#include "grader/model/gradebook.hpp"

namespace grader {

/// An assignment's participants in the order of their results.
struct Scoreboard {
    struct Cell {
        double points = 0;
        bool solved = false;
        std::size_t attempts = 0;  ///< By ICPC rules, those that were rejected before it was solved, and that one.
        std::size_t pending = 0;   ///< Not judged yet, or JE.
        std::int64_t minute = 0;   ///< By ICPC rules, when it was solved.
    };
    struct Row {
        std::string participant;
        std::size_t rank = 1;  ///< Equal results share one.
        double total = 0;      ///< Points, or by ICPC rules the problems solved.
        std::int64_t penalty_minutes = 0;
        std::vector<Cell> cells;  ///< By the assignment's problems.
    };

    std::vector<Row> rows;
};

/// `book` has an assignment. By ICPC rules a problem costs the whole minutes from `start` and 20 for each rejected
/// attempt before; compile errors are free, late work is left out, and the earlier last solution breaks a tie.
Scoreboard make_scoreboard(const Gradebook& book, Instant start);

}  // namespace grader
