#include "grader/problem/others/subtasks.hpp"

#include <fmt/core.h>

#include <span>

#include "grader/problem/plain/tests.hpp"

namespace grader {

std::string listed_test_name(std::string_view input) {
    if (input.empty() || input == "/dev/null") return "no input";
    return std::string(lower_extension_of(input) == ".in" ? input.substr(0, input.size() - 3) : input);
}

std::size_t Subtasks::open(std::string name, ScoreGroup::Aggregation aggregation,
                           std::vector<std::size_t> prerequisites) {
    scoring_.groups[0].members.push_back({true, scoring_.groups.size()});
    scoring_.groups.push_back({.name = std::move(name),
                               .aggregation = aggregation,
                               .accept_if_any_accepted = aggregation == ScoreGroup::Aggregation::Max,
                               .stop_at_failure = aggregation == ScoreGroup::Aggregation::Min,
                               .prerequisites = std::move(prerequisites)});
    return scoring_.groups.size() - 1;
}

TestCase& Subtasks::add_test(const std::string& name, const fs::path& input, const fs::path& answer, double points) {
    const std::size_t index = problem_.tests.size();
    scoring_.groups.back().members.push_back({false, index});
    scoring_.tests.push_back({points});
    TestCase& test = problem_.tests.emplace_back(TestCase{name, is_sample_name(name), input});
    while (!names_.insert(test.name).second) test.name += fmt::format("-{}", index + 1);
    test.answer = answer;
    if (answer.empty()) test.literal_answer = "";
    return test;
}

void Subtasks::finish(const std::function<double(double)>& scale) {
    const bool testlib = problem_.interactor
                             ? problem_.interactor->protocol == Protocol::Testlib
                             : !problem_.checkers.empty() && problem_.checkers[0].protocol == Protocol::Testlib;
    double total = 0;
    for (ScoreGroup& group : std::span(scoring_.groups).subspan(1)) {
        std::vector<double> points;
        for (const ScoreGroup::Member& member : group.members) {
            TestWorth& worth = scoring_.tests[member.index];
            points.push_back(worth.accepted);
            if (!testlib || worth.accepted == 0) continue;
            worth.checker_score = TestWorth::CheckerScore::Bounded;
            worth.checker_scale = scale(worth.accepted);
        }
        group.max_score = aggregate(group.aggregation, points);
        total += *group.max_score;
    }
    if (total == 0) return;
    // A lone sum of tests needs no subtask around it.
    if (scoring_.groups.size() == 2 && scoring_.groups[1].aggregation == ScoreGroup::Aggregation::Sum) {
        scoring_.groups[0].members = scoring_.groups[1].members;
        scoring_.groups.pop_back();
    }
    scoring_.groups[0].max_score = total;
    problem_.scoring = std::move(scoring_);
}

}  // namespace grader
