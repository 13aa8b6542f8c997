#include "grader/verify/margin.hpp"

#include <gtest/gtest.h>

#include "grader/verify/sample_reports.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

Verification concluded(const TimeMargin& margin, const TimeMargins& margins = {}) {
    Verification verification;
    margin.conclude(margins, verification);
    return verification;
}

TEST(TimeMargin, TheSlowestRunIsTheNearestToItsOwnLimit) {
    Report java = report_of("..", 1500ms);
    java.limits.cpu = 5s;
    Report c = report_of("..-", 100ms);
    c.tests[1].cpu = 1s;
    c.tests[2].cpu = 9s;
    TimeMargin margin;
    margin.add(solution_with({.permitted = {Verdict::AC}}, "A.java"), java, {});
    margin.add(solution_with({.permitted = {Verdict::AC}}), c, {});
    margin.add(solution_with({.required = {Verdict::TLE}}, "slow.c"), report_of(".T", 2s), {});

    const Timing slowest = concluded(margin).slowest_in_time.value();
    EXPECT_EQ(slowest.solution + " " + slowest.test, "a.c 2");
    EXPECT_TRUE(concluded(margin).warnings.empty());
    EXPECT_EQ(concluded(margin, {.below = 3}).warnings,
              std::vector<std::string>{"a.c needs over 1/3 of the time limit, and may time out on a slower machine"});
}

TEST(TimeMargin, OnlyATimeoutThatFinishesSoonAfterIsWarnedOf) {
    TimeMargin margin;
    const auto add = [&](const Timing& overrun) { margin.add(solution_with({}), report_of("T"), overrun); };
    add({"endless.c", "1", 3s, 2s, true});
    EXPECT_TRUE(concluded(margin).warnings.empty());
    add({"near.c", "1", 2100ms, 2s});
    add({"far.c", "1", 2900ms, 2s});
    EXPECT_EQ(concluded(margin).fastest_timeout.value().solution, "near.c");
    EXPECT_EQ(
        concluded(margin).warnings,
        std::vector<std::string>{"near.c finishes within 1.5 times the time limit, and may pass on a faster machine"});
}

}  // namespace
}  // namespace grader
