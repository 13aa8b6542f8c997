#include "grader/model/scoring.hpp"

#include <gtest/gtest.h>

#include <random>

namespace grader {
namespace {

using enum Verdict;
using Aggregation = ScoreGroup::Aggregation;
using CheckerScore = TestWorth::CheckerScore;

std::vector<TestResult> results_with(const std::vector<Verdict>& verdicts) {
    std::vector<TestResult> results;
    for (const Verdict verdict : verdicts) results.push_back({.name = "t", .verdict = verdict});
    return results;
}

/// Tests 0-1 are worth 30 together, and tests 2-3 are worth 70.
Problem two_subtasks() {
    Scoring scoring{.tests = {{30}, {30}, {70}, {70}}};
    scoring.groups = {{.members = {{true, 1}, {true, 2}}, .max_score = 100},
                      {.name = "a",
                       .members = {{false, 0}, {false, 1}},
                       .aggregation = Aggregation::Min,
                       .stop_at_failure = true,
                       .max_score = 30},
                      {.name = "b",
                       .members = {{false, 2}, {false, 3}},
                       .aggregation = Aggregation::Min,
                       .stop_at_failure = true,
                       .max_score = 70}};
    return {.scoring = scoring};
}

TEST(Scoring, PassFailEndsAtTheFirstFailure) {
    const Standing standing = standing_of({}, results_with({AC, TLE, WA}), {});
    EXPECT_EQ(standing.verdict, TLE);
    EXPECT_EQ(standing.score, 0);
    EXPECT_EQ(standing.counted, (std::vector{true, true, false}));
}

TEST(Scoring, AFailedGroupCostsOnlyItsOwnPoints) {
    const Standing standing = standing_of(two_subtasks(), results_with({WA, Skipped, AC, AC}), {});
    EXPECT_EQ(standing.verdict, WA);
    EXPECT_EQ(standing.score, 70);
    EXPECT_EQ(standing.counted, (std::vector{true, false, true, true}));
    EXPECT_EQ(standing.groups.at(1).verdict, AC);
}

TEST(Scoring, AGroupIsSkippedWithoutItsPrerequisite) {
    Problem problem = two_subtasks();
    problem.scoring->groups[2].prerequisites = {1};
    const Standing standing = standing_of(problem, results_with({AC, RTE, AC, AC}), {});
    EXPECT_EQ(standing.verdict, RTE);
    EXPECT_EQ(standing.score, 0);
    EXPECT_EQ(standing.groups.at(1).verdict, Skipped);
    EXPECT_EQ(standing.counted, (std::vector{true, true, false, false}));
}

TEST(Scoring, VerdictRules) {
    Problem problem = two_subtasks();
    ScoreGroup& root = problem.scoring->groups[0];
    const auto verdict = [&](const std::vector<Verdict>& verdicts) {
        return standing_of(problem, results_with(verdicts), {}).verdict;
    };
    EXPECT_EQ(verdict({WA, AC, TLE, AC}), WA);
    root.verdict_rule = ScoreGroup::VerdictRule::WorstError;
    EXPECT_EQ(verdict({WA, AC, TLE, AC}), TLE);
    root.accept_if_any_accepted = true;
    EXPECT_EQ(verdict({WA, AC, AC, AC}), AC);
    root.verdict_rule = ScoreGroup::VerdictRule::AlwaysAccept;
    EXPECT_EQ(verdict({WA, AC, TLE, AC}), AC);
    EXPECT_EQ(verdict({AC, AC, JE, AC}), JE);
}

TEST(Scoring, ThirdsAddUpToTheWhole) {
    const TestWorth third{100.0 / 7};
    Scoring scoring{.groups = {{.max_score = 100}}, .tests = std::vector(7, third)};
    for (std::size_t i = 0; i < 7; ++i) scoring.groups[0].members.push_back({false, i});
    EXPECT_EQ(standing_of({.scoring = scoring}, results_with(std::vector(7, AC)), {}).score, 100);
}

TEST(Scoring, ACheckersScoreIsHeldToItsRule) {
    const auto standing = [](CheckerScore rule, Verdict verdict, std::optional<double> score,
                             std::optional<double> share) {
        const Scoring scoring{.groups = {{.members = {{false, 0}}}}, .tests = {{10, 0, rule}}};
        const TestResult result{.verdict = verdict, .score = score, .score_multiplier = share};
        return standing_of({.scoring = scoring}, {&result, 1}, {});
    };
    EXPECT_EQ(standing(CheckerScore::Bounded, AC, {}, {}).score, 10);
    EXPECT_EQ(standing(CheckerScore::Bounded, AC, 4, {}).score, 4);
    EXPECT_EQ(standing(CheckerScore::Bounded, AC, {}, 0.25).score, 2.5);
    EXPECT_EQ(standing(CheckerScore::Free, AC, -3, {}).score, -3);
    EXPECT_EQ(standing(CheckerScore::Ignored, AC, 99, {}).score, 10);
    for (const Standing& bad :
         {standing(CheckerScore::Bounded, AC, 11, {}), standing(CheckerScore::Bounded, AC, -1, {}),
          standing(CheckerScore::Bounded, AC, 1, 1), standing(CheckerScore::Bounded, WA, 1, {}),
          standing(CheckerScore::Forbidden, AC, 1, {}), standing(CheckerScore::Required, AC, {}, {}),
          standing(CheckerScore::Required, AC, {}, 1), standing(CheckerScore::Free, AC, {}, {})}) {
        EXPECT_EQ(bad.verdict, JE);
        EXPECT_NE(bad.error.find("the checker gave"), std::string::npos);
    }
}

TEST(Scoring, ACustomGraderReadsALineAMember) {
    Problem problem = two_subtasks();
    problem.scoring->groups[0].grader_args = {"bonus"};
    const std::vector<TestResult> results = results_with({AC, AC, MLE, Skipped});
    const Standing standing = standing_of(problem, results, [](const auto& args, const std::string& input) {
        EXPECT_EQ(args, std::vector<std::string>{"bonus"});
        EXPECT_EQ(input, "AC 30\nRTE 0\n");
        return "AC 31.5\n";
    });
    EXPECT_EQ(standing.verdict, AC);
    EXPECT_EQ(standing.score, 31.5);
    for (const char* output : {"", "AC", "AC nan", "OK 1", "AC 1 2", "JE 0"}) {
        EXPECT_EQ(standing_of(problem, results, [&](const auto&, const auto&) { return output; }).verdict, JE)
            << output;
    }
}

Problem random_scored_problem(std::mt19937& random) {
    Scoring scoring{.groups = {{}}};
    const std::size_t groups = 1 + random() % 4;
    for (std::size_t index = 1; index <= groups; ++index) {
        scoring.groups[0].members.push_back({true, index, random() % 8 == 0});
        ScoreGroup& group = scoring.groups.emplace_back();
        if (index > 1 && random() % 2 == 0) group.prerequisites = {1 + random() % (index - 1)};
        for (auto tests = 1 + random() % 3; tests > 0; --tests) {
            group.members.push_back({false, scoring.tests.size()});
            scoring.tests.push_back({static_cast<double>(random() % 10)});
        }
    }
    for (ScoreGroup& group : scoring.groups) {
        group.aggregation = static_cast<Aggregation>(random() % 5);
        group.verdict_rule = static_cast<ScoreGroup::VerdictRule>(random() % 3);
        group.stop_at_failure = random() % 2 == 0;
        group.accept_if_any_accepted = random() % 4 == 0;
        group.max_score = 10;
    }
    return {.scoring = scoring};
}

TEST(Scoring, RunningOnlyWhatCountsInAnyOrderChangesNothing) {
    std::mt19937 random(6);
    for (int round = 0; round < 2000; ++round) {
        const Problem problem = random_scored_problem(random);
        std::vector<TestResult> all(problem.scoring->tests.size());
        for (TestResult& result : all)
            result.verdict = std::array{AC, AC, AC, AC, AC, AC, WA, TLE, RTE, JE}.at(random() % 10);
        std::vector<TestResult> some(all.size());
        while (true) {
            const std::vector<bool> counts = tests_that_count(problem, some);
            std::vector<std::size_t> wanted;
            for (std::size_t i = 0; i < some.size(); ++i) {
                if (counts[i] && some[i].verdict == Skipped) wanted.push_back(i);
            }
            if (wanted.empty()) break;
            const std::size_t next = wanted[random() % wanted.size()];
            some[next] = all[next];
        }
        const Standing full = standing_of(problem, all, {});
        const Standing quick = standing_of(problem, some, {});
        ASSERT_EQ(quick.verdict, full.verdict) << round;
        ASSERT_EQ(quick.score, full.score) << round;
        ASSERT_EQ(quick.counted, full.counted) << round;
    }
}

}  // namespace
}  // namespace grader
