#include "grader/verify/pack/groups.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "grader/base/text.hpp"

namespace grader {
namespace {

using enum ScoreGroup::Aggregation;

/// A line a group: its path, tests, aggregation, maximum and what it requires.
std::vector<std::string> packed_lines(const Problem& problem) {
    std::vector<std::string> lines;
    for (const PackedGroup& group : packed_groups(problem)) {
        std::string line = group.path;
        for (const std::size_t test : group.tests) line += fmt::format(" {}", test);
        if (!group.aggregation.empty()) line += fmt::format(" {}={}", group.aggregation, group.max_score.value_or(-1));
        if (!group.required.empty()) line += " after " + join(group.required, ",");
        lines.push_back(line);
    }
    return lines;
}

/// Two tests for 40 points together, then two for 30 each.
Problem two_subtasks() {
    Problem problem;
    problem.tests.resize(4);
    problem.scoring = {
        {{.members = {{true, 1}, {true, 2}}, .verdict_rule = ScoreGroup::VerdictRule::AlwaysAccept, .max_score = 100},
         {.name = "easy", .members = {{false, 0}, {false, 1}}, .aggregation = AllOrNothing, .max_score = 40},
         {.name = "hard", .members = {{false, 2}, {false, 3}}, .aggregation = Sum, .max_score = 60}},
        {{40}, {40}, {30}, {30}}};
    return problem;
}

TEST(PackedGroups, OnlyLeadingSamplesStaySamplesAndSecretKeepsATest) {
    Problem problem;
    problem.tests = {{.sample = true}, {}, {.sample = true}};
    EXPECT_EQ(packed_lines(problem), (std::vector<std::string>{"sample 0", "secret 1 2"}));
    problem.tests = {{.sample = true}, {.sample = true}};
    EXPECT_EQ(packed_lines(problem), (std::vector<std::string>{"sample 0", "secret 1"}));
}

TEST(PackedGroups, SubtasksKeepTheirWorthAndPrerequisites) {
    Problem problem = two_subtasks();
    problem.scoring->groups[2].prerequisites = {1};
    EXPECT_EQ(packed_lines(problem),
              (std::vector<std::string>{"sample", "secret sum=100", "secret/easy 0 1 pass-fail=40",
                                        "secret/hard 2 3 sum=60 after secret/easy"}));
}

TEST(PackedGroups, AreNumberedIfTheirNamesWouldChangeTheOrderAndSplitIfTestsDifferInWorth) {
    Problem problem = two_subtasks();
    problem.scoring->tests = {{40}, {40}, {10}, {50}};
    EXPECT_EQ(packed_lines(problem),
              (std::vector<std::string>{"sample", "secret sum=100", "secret/group1-easy 0 1 pass-fail=40",
                                        "secret/group2 2 pass-fail=10", "secret/group3 3 pass-fail=50"}));
}

TEST(PackedGroups, RefuseWhatTheFormatCannotSay) {
    const auto refusal = [](const auto& change) {
        Problem problem = two_subtasks();
        change(problem.scoring->groups);
        try {
            return join(packed_lines(problem), ";");
        } catch (const InputError& error) {
            return std::string(error.what());
        }
    };
    EXPECT_TRUE(refusal([](auto& groups) { groups[1].max_score = 39.5; }).ends_with("only whole numbers from 0"));
    EXPECT_TRUE(refusal([](auto& groups) { groups[2].grader_args.emplace(); }).ends_with("a custom grader"));
    EXPECT_TRUE(refusal([](auto& groups) {
                    groups[1].aggregation = Sum;
                    groups[2].prerequisites = {1};
                }).ends_with("depends on 'easy', which gives partial scores"));
}

TEST(PackedGroups, AnyChangeOfAScoreIsNoticed) {
    const Problem original = two_subtasks();
    EXPECT_NO_THROW(require_same_scores(original, original, {1, 0, 3, 2}));
    EXPECT_THROW(require_same_scores(original, original, {0, 2, 1, 3}), InputError);
    Problem dependent = original;
    dependent.scoring->groups[2].prerequisites = {1};
    EXPECT_THROW(require_same_scores(original, dependent, {0, 1, 2, 3}), InputError);
}

TEST(PackedGroups, ATestlibCheckerScoresOnlyIfItsOwnCodeDoes) {
    const TestWorth bounded{.checker_score = TestWorth::CheckerScore::Bounded};
    Problem problem;
    problem.checkers = {{{"c.cpp", {{"c.cpp", "quitf(_ok)"}, {"testlib.h", "quitp"}}}, Protocol::Testlib}};
    EXPECT_FALSE(checker_gives_scores(problem, bounded));
    problem.checkers[0].source.files[0].content = "quitp(0.5)";
    EXPECT_TRUE(checker_gives_scores(problem, bounded));
    EXPECT_FALSE(checker_gives_scores(problem, {}));
}

}  // namespace
}  // namespace grader
