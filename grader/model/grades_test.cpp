#include "grader/model/grades.hpp"

#include <gtest/gtest.h>

namespace grader {
namespace {

using namespace std::chrono_literals;

constexpr Instant homework_due = std::chrono::sys_days(2026y / 12 / 20);

/// A class whose homework has the problems "b", of 40 points, and "a", of 60.
struct Homework {
    BatchManifest manifest{.assignment = Assignment{.name = "Homework",
                                                    .problems = {{"b", 40}, {"a", 60}},
                                                    .due = homework_due,
                                                    .closes = homework_due + 72h,
                                                    .late_percent_per_day = 10,
                                                    .partial = true}};
    std::vector<Report> reports;

    /// At "b", of four tests. JE if `passed` is absent.
    void hand_in(const std::string& who, std::optional<std::size_t> passed, std::chrono::milliseconds late = {}) {
        const std::string path = std::to_string(reports.size());
        manifest.entries.push_back(
            {.participant = who, .problem = "b", .path = path, .handed_in = homework_due + late});
        manifest.entries.back().attempt = manifest.entries.size();
        reports.push_back({.problem = {"b"},
                           .submission = {.digest = std::to_string(passed.value_or(9))},
                           .verdict = !passed       ? Verdict::JE
                                      : passed == 4 ? Verdict::AC
                                                    : Verdict::WA,
                           .score = passed == 4 ? 100.0 : 0,
                           .passed = passed.value_or(0),
                           .total = 4,
                           .participant = who,
                           .path = path});
    }

    [[nodiscard]] Gradebook book() const {
        return make_gradebook(manifest, [&](const auto& visit) { std::ranges::for_each(reports, visit); });
    }

    /// -1 stands for none.
    [[nodiscard]] std::vector<double> grades() const {
        std::vector<double> grades;
        for (const Gradebook::Row& row : book().rows) grades.push_back(row.grade.value_or(-1));
        return grades;
    }
};

TEST(Grades, EachDayBegunCostsItsShareUntilTheClose) {
    Homework homework;
    for (const auto late : {0ms, 1ms, 0ms + 24h, 1ms + 24h, 0ms + 72h, 1ms + 72h})
        homework.hand_in(std::to_string(late.count()), 4, late);
    EXPECT_EQ(homework.grades(), (std::vector<double>{40, 36, 36, 32, 28, 0}));
    const Gradebook book = homework.book();
    EXPECT_TRUE(book.columns.at(0).id == "b" && book.columns.at(1).id == "a" && book.points == 100);
    EXPECT_EQ(book.rows[3].note, "2 days late");
}

TEST(Grades, TheBestAttemptIsChosenAfterThePenaltyAndNoneAfterTheCloseIsTheLatest) {
    Homework homework;
    homework.hand_in("kim", 3);
    homework.hand_in("kim", 4, 50h);
    homework.hand_in("kim", 4, 100h);
    EXPECT_EQ(homework.grades(), std::vector<double>{30});
    homework.manifest.settings.latest = true;
    EXPECT_EQ(homework.grades(), std::vector<double>{28});
}

TEST(Grades, AnExtensionMovesTheCloseToo) {
    Homework homework;
    homework.manifest.assignment->participants = {{.name = "kim", .due = homework_due + 100h}, {.name = "lee"}};
    homework.hand_in("kim", 4, 99h);
    EXPECT_EQ(homework.grades(), (std::vector<double>{40, 0}));
    EXPECT_EQ(homework.book().rows[0].note + "|" + homework.book().rows[1].note, "|handed in nothing");
}

TEST(Grades, WorkThatIsNotJudgedLeavesNoGradeUnlessItCouldChangeNothing) {
    Homework homework;
    for (const std::size_t passed : {2, 4}) {
        homework.hand_in(std::to_string(passed), passed);
        homework.hand_in(std::to_string(passed), std::nullopt);
    }
    homework.hand_in("rar", 4);
    homework.hand_in("pdf", 4);
    homework.manifest.skipped = {{"a.rar", "rar", "", "", true}, {"notes.pdf", "pdf"}, {"only.pdf", "only"}};
    EXPECT_EQ(homework.grades(), (std::vector<double>{-1, 40, -1, 40, -1}));

    homework.manifest.assignment->overrides = {{"2", "b", 1, "first"}, {"only", "", 7, "read it"}};
    homework.manifest.overrides = {{"2", "b", 25, "second"}, {"nobody", "", 1, "a slip"}};
    EXPECT_EQ(homework.grades(), (std::vector<double>{25, 40, -1, 40, 7}));
    EXPECT_EQ(homework.book().manifest.warnings.size(), 1U);
}

TEST(Grades, AGroupsWorkCountsForEachMemberAndIsNoCopy) {
    Homework homework;
    homework.manifest.participants = {{.name = "kim", .group = "Red"}, {.name = "lee", .group = "Red"}};
    homework.hand_in("Red", 3);
    EXPECT_EQ(homework.grades(), (std::vector<double>{30, 30}));
    EXPECT_TRUE(homework.book().identical.empty());
    homework.hand_in("oh", 3);
    EXPECT_EQ(homework.book().identical.at(0).participants, (std::vector<std::string>{"Red", "oh"}));
    EXPECT_EQ(homework.book().submissions, 2U);
}

}  // namespace
}  // namespace grader
