#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grader/base/error.hpp"
#include "grader/model/verdict.hpp"

namespace grader {

/// One thing that a problem declares about an example solution.
struct Expectation {
    /// If false the lists speak of each test's verdict, if true of the solution's final verdict alone.
    bool overall = false;
    std::vector<std::size_t> tests;                  ///< The tests that it covers; empty for all.
    std::vector<Verdict> permitted;                  ///< Each verdict is one of these; empty for any.
    std::vector<Verdict> required;                   ///< Some verdict is one of these, unless empty.
    std::optional<std::pair<double, double>> score;  ///< An inclusive range.
    std::string group;                               ///< Whose score is meant; empty for the total.
    bool below_full_score = false;
    std::string message;  ///< Some test's message holds this text.
};

/// An example solution. It is read only when needed, with read_solution.
struct Solution {
    std::string name;  ///< As in "accepted/dfs.cpp".
    fs::path path;
    fs::path boundary;
    std::string language;
    std::string entry_point;
    std::string declared;  ///< For people, as in "AC" or "WA".
    std::vector<Expectation> expectations;
    bool sets_time_limit = false;          ///< Counts when the time limit is derived.
    std::vector<std::size_t> timed_tests;  ///< If it does not, it still counts on these tests, in rising order.

    [[nodiscard]] bool is_timed() const { return sets_time_limit || !timed_tests.empty(); }
};

}  // namespace grader
