#include "grader/report/export.hpp"

#include <gtest/gtest.h>

#include "grader/report/csv.hpp"

namespace grader {

TEST(Csv, ACellIsQuotedOnlyIfItMustBe) {
    EXPECT_EQ(csv_text("김민수"), "김민수");
    EXPECT_EQ(csv_text("a, \"b\"\nc"), "\"a, \"\"b\"\"\nc\"");
    EXPECT_EQ(csv_text("expected 8; got -1"), "\"expected 8; got -1\"");
    EXPECT_EQ(csv_text("山田\u3000太郎\x1b"), "山田\u3000太郎\\x1b");
    EXPECT_EQ(csv_number(100), "100");
    EXPECT_EQ(csv_number(-1.0 / 3), "-0.333333");
    EXPECT_EQ(csv_number(-1e-9), "0");
}

TEST(Csv, NoCellIsAFormula) {
    for (const std::string text : {"=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1", "\u3000=1"}) {
        EXPECT_EQ(csv_text(text), "'" + text);
    }
    EXPECT_EQ(csv_text("\t=1"), "\"'\t=1\"");
    EXPECT_EQ(csv_text("a;=1"), "\"a;'=1\"");
    EXPECT_FALSE(csv_text("\r=1").starts_with('\r'));
}

TEST(OutputFormat, GoesByTheExtension) {
    EXPECT_EQ(output_format_of("성적.CSV"), OutputFormat::Csv);
    EXPECT_EQ(output_format_of("a.b/junit.xml"), OutputFormat::Junit);
    EXPECT_EQ(output_format_of("grades.xlsx"), std::nullopt);
}

}  // namespace grader
