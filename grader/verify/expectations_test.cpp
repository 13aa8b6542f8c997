#include "grader/verify/expectations.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "grader/base/text.hpp"
#include "grader/verify/sample_reports.hpp"

namespace grader {
namespace {

using enum Verdict;

/// The faults, or else "as declared" or "undecided".
std::string assessed(const Expectation& expectation, const Report& report) {
    const auto [faults, undecided] = assess(solution_with(expectation), report);
    return !faults.empty() ? join(faults, "; ") : undecided ? "undecided" : "as declared";
}

TEST(Expectations, AFinalVerdictIgnoresLaterTests) {
    const Expectation wrong{.overall = true, .permitted = {WA}};
    EXPECT_EQ(assessed(wrong, report_of(".WT")), "as declared");
    EXPECT_EQ(assessed(wrong, report_of(".W-")), "as declared");
    EXPECT_EQ(assessed(wrong, report_of(".TW")), "got TLE on test 2, but must get WA");
    EXPECT_EQ(assessed(wrong, report_of("...")), "got AC, but must get WA");
}

TEST(Expectations, EachTestMustBePermittedAndSomeTestRequired) {
    const Expectation wrong{.permitted = {AC, WA}, .required = {WA}};
    EXPECT_EQ(assessed(wrong, report_of(".W.")), "as declared");
    EXPECT_EQ(assessed(wrong, report_of(".W-")), "undecided");
    EXPECT_EQ(assessed(wrong, report_of("WT-")), "got TLE on test 2, but may only get AC or WA");
    EXPECT_EQ(assessed(wrong, report_of("...")), "must get WA on some test, but passes them all");
}

TEST(Expectations, OnlyTheTestsThatAreCoveredCount) {
    const Expectation slow{.tests = {1, 2}, .required = {TLE}};
    EXPECT_EQ(assessed(slow, report_of("W.T")), "as declared");
    EXPECT_EQ(assessed(slow, report_of("T--")), "undecided");
    EXPECT_EQ(assessed(slow, report_of("TW.")), "must get TLE on one of the tests 2 to 3, but does not");
}

TEST(Expectations, AMessageMustAppearOnSomeTest) {
    Report report = report_of(".W");
    report.tests[1].message = "the path is not shortest";
    EXPECT_EQ(assessed({.message = "not shortest"}, report), "as declared");
    EXPECT_EQ(assessed({.message = "no path"}, report), "must get the message 'no path' on some test, but does not");
}

TEST(Expectations, ScoresAreHeldToTheirRanges) {
    Report report = report_of(".W");
    report.score = 40 + 1e-9;
    report.groups = {{{"small", AC, 40}, {"large", WA, 0}}};
    EXPECT_EQ(assessed({.score = {{40, 40}}}, report), "as declared");
    EXPECT_EQ(assessed({.score = {{50, 60}}}, report), "scores 40, but must score 50 to 60");
    EXPECT_EQ(assessed({.score = {{40, 40}}, .group = "large"}, report), "scores 0 in group large, but must score 40");
    EXPECT_EQ(assessed({.score = {{0, 1}}, .group = "huge"}, report),
              "is declared to have a score in group huge, but no such group is scored");

    const Expectation partial{.below_full_score = true};
    EXPECT_EQ(assessed(partial, report), "as declared");
    EXPECT_EQ(assessed(partial, report_of("..")), "has the full score of 100, but must have less");
    EXPECT_EQ(assessed(partial, report_of("WW")), "got WA on test 1 and scores nothing, but must have a partial score");
}

TEST(Expectations, CompileAndJudgeErrorsAreFaultsUnlessDeclared) {
    const Report broken{.verdict = CE, .compile = CompileResult{.log = "a.c: In main:\na.c:1: error: no x\nmore"}};
    EXPECT_EQ(assessed({}, broken), "does not compile: a.c:1: error: no x");
    EXPECT_EQ(assessed({.overall = true, .permitted = {CE}}, broken), "as declared");
    EXPECT_EQ(assessed({.overall = true, .permitted = {WA}}, report_of("WJ")), "got JE on test 2");
    EXPECT_EQ(assessed({}, {.verdict = JE, .message = "no grader\nat all"}), "got JE (no grader)");
}

TEST(Expectations, TellWhichRunsBoundTheTimeLimit) {
    const Solution slow{
        .expectations = {{.tests = {0}, .permitted = {AC}}, {.permitted = {AC, TLE}, .required = {TLE}}}};
    EXPECT_TRUE(must_time_out(slow));
    EXPECT_TRUE(must_finish_in_time(slow, 0));
    EXPECT_FALSE(must_finish_in_time(slow, 1));
    EXPECT_TRUE(needs_every_test(slow));

    const Solution right = solution_with({.overall = true, .permitted = {AC}});
    EXPECT_TRUE(must_finish_in_time(right, 7));
    EXPECT_FALSE(must_time_out(right));
    EXPECT_FALSE(needs_every_test(right));
    EXPECT_FALSE(must_time_out(solution_with({.required = {TLE, RTE}})));
    EXPECT_FALSE(must_finish_in_time(solution_with({.overall = true, .permitted = {AC}, .below_full_score = true}), 0));
}

TEST(Expectations, StoppingAtTheFirstFailureNeverChangesADecidedOutcome) {
    std::mt19937 random(1);
    const auto some_verdicts = [&] {
        std::vector<Verdict> verdicts{AC, WA, TLE, RTE, MLE, OLE};
        std::erase_if(verdicts, [&, odds = random() % 5](Verdict) { return random() % 4 < odds; });
        return verdicts;
    };
    int decided_early = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string marks(4, '.');
        for (char& mark : marks) mark = "....WTRMO"[random() % 9];
        std::string stopped = marks.substr(0, std::min<std::size_t>(marks.find_first_not_of('.'), 3) + 1);
        stopped.resize(4, '-');
        Expectation expectation{
            .overall = random() % 4 == 0, .permitted = some_verdicts(), .required = some_verdicts()};
        if (random() % 2 == 0) expectation.tests = {1, 3};
        const Assessment early = assess(solution_with(expectation), report_of(stopped));
        const Assessment whole = assess(solution_with(expectation), report_of(marks));
        ASSERT_FALSE(whole.undecided);
        ASSERT_TRUE(early.undecided || early.faults.empty() == whole.faults.empty()) << round;
        decided_early += !early.undecided && stopped != marks;
    }
    EXPECT_GT(decided_early, 500);
}

}  // namespace
}  // namespace grader
