#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "grader/model/problem.hpp"

namespace grader {

/// The name of a test whose input is listed under this path, which may be empty.
std::string listed_test_name(std::string_view input);

/// Builds the tests and the scoring of a format that lists its tests in subtasks, each test with its points.
class Subtasks {
public:
    explicit Subtasks(Problem& problem) : problem_(problem) {}

    /// Starts a subtask and returns its number, which later ones may list as a prerequisite.
    std::size_t open(std::string name, ScoreGroup::Aggregation aggregation, std::vector<std::size_t> prerequisites);

    /// Adds to the latest subtask. An empty path stands for empty data; a name that is taken gets a number.
    TestCase& add_test(const std::string& name, const fs::path& input, const fs::path& answer, double points);

    /// Sets the problem's scoring, unless no test has points. `scale` gives, for a test's points, what one point from a
    /// testlib checker or interactor is worth.
    void finish(const std::function<double(double)>& scale);

private:
    Problem& problem_;
    Scoring scoring_{{ScoreGroup()}};
    std::set<std::string> names_;
};

}  // namespace grader
