#include "grader/model/gradebook.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace grader {
namespace {

/// The gradebook of one participant's attempts, oldest first.
Gradebook gradebook_of(std::vector<Report> reports, const BatchSettings& settings = {}) {
    BatchManifest manifest{.settings = settings};
    for (Report& report : reports) {
        report.problem.id = "sum";
        report.participant = "kim";
        report.path = std::to_string(manifest.entries.size());
        manifest.entries.push_back({"kim", "sum", *report.path, {"util.h"}});
        manifest.entries.back().attempt = manifest.entries.size();
    }
    return make_gradebook(manifest, [&](const auto& visit) { std::ranges::for_each(reports, visit); });
}

const Report accepted_report{.verdict = Verdict::AC, .score = 100, .passed = 4, .total = 4};
const Report wrong_report{.verdict = Verdict::WA, .passed = 3, .total = 4};

}  // namespace

TEST(Gradebook, TheBestOrTheLatestAttemptCounts) {
    EXPECT_EQ(gradebook_of({accepted_report, wrong_report}).rows.at(0).total, 100);
    EXPECT_EQ(gradebook_of({accepted_report, wrong_report}, {.latest = true}).rows.at(0).total, 0);
    EXPECT_EQ(gradebook_of({accepted_report, wrong_report}, {.partial = true, .latest = true}).rows.at(0).total, 75);
}

TEST(Gradebook, AJudgeErrorIsNotPassedOffAsZero) {
    const Gradebook book = gradebook_of({{.verdict = Verdict::JE}, wrong_report});
    EXPECT_EQ(book.rows.at(0).cells.at(0).counted()->verdict, Verdict::JE);
    EXPECT_EQ(book.rows[0].note, "not fully judged");
}

TEST(Gradebook, ARefusalIsASkippedFileAndNoAttempt) {
    const Report refused{.message = "no main file", .refusal = {{"no_entry_point"}}};
    const Gradebook book = gradebook_of({wrong_report, refused}, {.latest = true});
    EXPECT_EQ(book.rows.at(0).cells.at(0).counted()->verdict, Verdict::WA);
    EXPECT_TRUE(book.submissions == 1 && book.judged == 1 && !book.verdicts.contains(Verdict::JE));
    ASSERT_EQ(book.manifest.skipped.size(), 2);
    EXPECT_EQ(book.manifest.skipped[0].reason, "no main file");
    EXPECT_EQ(book.manifest.skipped[1].path, "util.h");
    EXPECT_TRUE(gradebook_of({refused}).columns.empty());
}

}  // namespace grader
