#include "grader/model/audience.hpp"

#include <gtest/gtest.h>

namespace grader {
namespace {

TestResult failed_test(const std::string& name, bool sample) {
    return {.name = name,
            .sample = sample,
            .verdict = Verdict::WA,
            .cpu = Duration(7),
            .memory = 7,
            .message = "expected 42",
            .detail = FailureDetail{{"input"}}};
}

}  // namespace

TEST(Audience, AParticipantLearnsOnlyTheVerdictOfASecretTest) {
    Report report{.verdict = Verdict::WA,
                  .tests = {failed_test("secret/big/zero", false), failed_test("sample/1", true)},
                  .hints = {"42"},
                  .warnings = {"secret/big/zero is empty"}};
    report.groups = {{"secret/big"}};
    EXPECT_EQ(as_seen_by(report, Audience::Operator).tests[0].name, "secret/big/zero");

    const Report seen = as_seen_by(report, Audience::Participant);
    const TestResult& secret = seen.tests[0];
    EXPECT_EQ(secret.name + ": " + secret.message, "1 (secret): Wrong answer");
    EXPECT_TRUE(secret.verdict == Verdict::WA && !secret.detail && secret.cpu == Duration() && secret.memory == 0);
    EXPECT_TRUE(seen.hints.empty() && seen.warnings.empty());
    EXPECT_EQ(seen.groups->at(0).name, "group 1 (secret)");
    EXPECT_EQ(seen.tests[1].detail.value().input.text, "input");
}

TEST(Audience, ALiveParticipantSeesNothingThatTheirProgramChose) {
    Report report{.verdict = Verdict::WA, .score = 99.9987, .cpu = Duration(7), .memory = 7};
    report.tests = {failed_test("secret/1", false), failed_test("sample/1", true)};
    for (TestResult& test : report.tests) test.team_message = "you printed 42";
    EXPECT_EQ(as_seen_by(report, Audience::Participant).tests[0].message, "you printed 42");

    const Report seen = as_seen_by(report, Audience::LiveParticipant);
    EXPECT_EQ(seen.tests[0].message + seen.tests[0].team_message, "Wrong answer");
    EXPECT_EQ(seen.tests[1].message, "you printed 42");
    EXPECT_TRUE(seen.cpu == Duration() && seen.memory == 0);
    EXPECT_EQ(seen.score, 99.99);
    EXPECT_EQ(coarse_score(0.29), 0.29);
}

TEST(Audience, AParticipantIsNotToldWhyAProblemFailed) {
    const Report failed{.verdict = Verdict::JE, .message = "on test secret/7: the checker crashed"};
    EXPECT_EQ(as_seen_by(failed, Audience::Participant).message.find("secret"), std::string::npos);

    // A daemon's message has the words already.
    const std::string reason = skip_reason("sum", Scope::Problem, skip_reason("sum", Scope::Problem, "secret/7.in"));
    EXPECT_EQ(as_seen_by(SkippedFile{.reason = reason}, Audience::Operator).reason,
              "problem sum cannot be read: secret/7.in");
    EXPECT_EQ(as_seen_by(SkippedFile{.reason = reason}, Audience::Participant).reason,
              "problem sum cannot be read, through no fault of this submission");
    const std::string own = skip_reason("sum", Scope::Submission, "problem sum takes only java");
    EXPECT_EQ(as_seen_by(SkippedFile{.reason = own}, Audience::Participant).reason, "problem sum takes only java");
}

}  // namespace grader
