#include "grader/verify/presentation.hpp"

#include <gtest/gtest.h>

#include "grader/verify/sample_reports.hpp"

namespace grader {
namespace {

std::string grid_of(const Report& report) {
    return verification_for_people({.tests = report.tests.size(), .solutions = {{"a.c", "WA", report, true}}}, {});
}

TEST(VerificationText, SetsFoldersOfTestsApart) {
    Report report = report_of("..WT-");
    for (TestResult& test : report.tests) test.name.insert(0, test.name < "3" ? "sample/" : "secret/");
    EXPECT_NE(grid_of(report).find("  .. WT-\n"), std::string::npos) << grid_of(report);
}

TEST(VerificationText, AColumnOfSeveralTestsShowsItsFirstFailure) {
    const std::string text = grid_of(report_of(std::string(150, '.') + ".WT" + "-.-" + "---" + "--R"));
    EXPECT_NE(text.find("tests, 3 to a column"), std::string::npos) << text;
    EXPECT_NE(text.find("  " + std::string(50, '.') + "W.-R\n"), std::string::npos) << text;
}

TEST(VerificationText, EndsWithTheOutcomeAndKeepsUsersTextAsText) {
    Verification verification{.id = "p\x1b[2J", .untried = {{"a.kt", "no kotlinc"}}};
    EXPECT_EQ(verification_for_people(verification, {}),
              "p\\x1b[2J\n  skipped: a.kt: no kotlinc\n  OK: 0 solutions as declared, 1 skipped\n");
    verification.faults = {"one\n\x1btwo"};
    EXPECT_TRUE(verification_for_people(verification, {}).ends_with("  fault: one\n    \\x1btwo\n  1 fault\n"));
}

}  // namespace
}  // namespace grader
