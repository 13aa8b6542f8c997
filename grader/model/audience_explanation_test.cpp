#include <gtest/gtest.h>

#include "grader/model/audience.hpp"

namespace grader {
namespace {

Explanation explanation_seen_by_participant(const std::string& origin, std::uint64_t original_bytes, bool minimal) {
    Explanation explanation{
        .report = {.tests = {{.name = "1", .sample = true}, {.name = "big"}}},
        .counterexample =
            Counterexample{.input = "7\n", .origin = origin, .original_bytes = original_bytes, .minimal = minimal},
        .diagnosis = Diagnosis{"index_out_of_range", "index 7"},
        .suspects = {{"a.c", 3}}};
    return as_seen_by(std::move(explanation), Audience::Participant);
}

TEST(ExplanationForParticipant, KeepsASampleOrAnInputThatWasShrunkToTheEnd) {
    EXPECT_EQ(explanation_seen_by_participant("test 1", 2, false).counterexample.value().origin, "test 1");
    EXPECT_EQ(explanation_seen_by_participant("test big", 90, true).counterexample.value().origin, "a secret test");
}

TEST(ExplanationForParticipant, KeepsOnlyTheLinesOfASecretTestThatIsWholeOrHalfShrunk) {
    for (const Explanation& seen : {explanation_seen_by_participant("test big", 2, true),
                                    explanation_seen_by_participant("test big", 90, false)}) {
        EXPECT_FALSE(seen.counterexample || seen.diagnosis);
        EXPECT_EQ(seen.suspects.size(), 1U);
    }
}

}  // namespace
}  // namespace grader
