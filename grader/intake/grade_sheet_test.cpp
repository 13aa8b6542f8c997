#include "grader/intake/grade_sheet.hpp"

#include <gtest/gtest.h>

namespace grader {
namespace {

/// Of 100 points.
Gradebook book_with(const std::vector<std::pair<Participant, std::optional<double>>>& grades,
                    const std::string& platform = "") {
    Gradebook book{.manifest = {.platform = platform}, .points = 100};
    for (const auto& [person, grade] : grades)
        book.rows.push_back({.participant = person, .total = grade.value_or(0), .grade = grade});
    return book;
}

std::string filled_in(const std::string& sheet, const Gradebook& book, const std::string& column = "") {
    return GradeSheet(sheet, {.column = column}, book.manifest).fill(book).bytes;
}

TEST(GradeSheet, GoesByThePlatformsIdAndLeavesWhatIsExcusedOrNotJudged) {
    const Gradebook book = book_with({{{.name = "kim (6)", .platform_id = "6"}, 50},
                                      {{.name = "lee", .platform_id = "7"}, 100},
                                      {{.name = "oh", .platform_id = "8"}, std::nullopt},
                                      {{.name = "yu", .platform_id = "404"}, 100}},
                                     "canvas");
    EXPECT_EQ(filled_in("Student,ID,Section,HW (1)\nKim,5,A,\nKim,6\nLee,7,A,EX\nOh,8,A,3\nYu,9,A,\n", book),
              "Student,ID,Section,HW (1)\nKim,5,A,\nKim,6,,50\nLee,7,A,EX\nOh,8,A,3\nYu,9,A,\n");
}

TEST(GradeSheet, GoesByARostersIdOrANameThatIsOnePersons) {
    const Gradebook book = book_with({{{"octocat", "Kim", "20260002"}, 10}, {{"Bo Ek"}, 66.666}, {{"Ann Lee"}, 30}});
    EXPECT_EQ(filled_in("Name;ID;HW;Note\rKim;20260001;;\rKim;20260002;;\rEk, Bo;3; 1 ;x\rAnn Lee;4;;\rAnn Lee;5;;",
                        book, "hw"),
              "Name;ID;HW;Note\rKim;20260001;;\rKim;20260002;10;\rEk, Bo;3;66,67;x\rAnn Lee;4;;\rAnn Lee;5;;");
}

TEST(GradeSheet, ScalesOnlyToAMaximumThatIsClear) {
    const Gradebook book = book_with({{{"Ann"}, 50}});
    for (const auto& [maximum, grade] :
         {std::pair{"12.50", "6.25"}, {"１０", "5"}, {"1.000,00", "500"}, {"1.000", "50"}, {"n/a", "50"}}) {
        const FilledSheet sheet =
            GradeSheet(std::string("Name\tMaximum grade\tGrade\nAnn\t") + maximum + "\t", {}, {}).fill(book);
        EXPECT_EQ(sheet.bytes.substr(sheet.bytes.rfind('\t') + 1), grade);
        EXPECT_EQ(sheet.notes.at(0).starts_with("the grades were not scaled"), grade == std::string("50"));
    }
}

TEST(GradeSheet, WritesZeroForTheAbsentOnlyIfNoWorkCouldBeTheirs) {
    Gradebook book = book_with({{{.name = "Ann", .absent = true}, 0}, {{.name = "Bo", .absent = true}, 0}});
    const std::string sheet = "Name,Grade\nAnn,\nBo,9\n";
    EXPECT_EQ(filled_in(sheet, book), "Name,Grade\nAnn,0\nBo,9\n");
    book.rows.push_back({.participant = {"stranger"}, .grade = 0});
    EXPECT_EQ(filled_in(sheet, book), sheet);
}

}  // namespace
}  // namespace grader
