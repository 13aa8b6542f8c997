#include "grader/report/export.hpp"

#include <gtest/gtest.h>

#include <random>

#include "grader/base/text.hpp"
#include "grader/report/csv.hpp"
#include "grader/report/markup.hpp"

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

TEST(Markup, AnyBytesBecomeHarmlessText) {
    EXPECT_EQ(markup_text("<a href=\"x\">김&'\x1b\uFFFF"), "&lt;a href=&quot;x&quot;&gt;김&amp;&#39;\\x1b\\uffff");
    std::mt19937 random(7);
    for (int round = 0; round < 500; ++round) {
        std::string bytes(20, '\0');
        for (char& byte : bytes) byte = static_cast<char>(random());
        const std::string text = markup_text(bytes);
        EXPECT_TRUE(is_utf8(text));
        EXPECT_EQ(text.find_first_of(std::string_view("<>\"'\0\x01\x0b\x1b", 8)), std::string::npos);
    }
}

TEST(Junit, WhatIsNotSolvedHasACaseThatFails) {
    const auto totals = [](Verdict verdict, double score, Verdict test) {
        const Report report{.verdict = verdict, .score = score, .tests = {{.name = "1", .verdict = test}}};
        JunitCounts counts;
        counts.add(report);
        const std::string xml = junit_suite(report);
        EXPECT_EQ(xml.find("<failure ") != std::string::npos, counts.failures > 0);
        EXPECT_EQ(xml.find("<error ") != std::string::npos, counts.errors > 0);
        return std::tuple(counts.tests, counts.failures, counts.errors, counts.skipped);
    };
    EXPECT_EQ(totals(Verdict::AC, 100, Verdict::AC), std::tuple(1U, 0U, 0U, 0U));
    EXPECT_EQ(totals(Verdict::AC, 60, Verdict::AC), std::tuple(2U, 1U, 0U, 0U));
    EXPECT_EQ(totals(Verdict::TLE, 0, Verdict::TLE), std::tuple(1U, 1U, 0U, 0U));
    EXPECT_EQ(totals(Verdict::CE, 0, Verdict::Skipped), std::tuple(2U, 1U, 0U, 1U));
    EXPECT_EQ(totals(Verdict::JE, 0, Verdict::Skipped), std::tuple(2U, 0U, 1U, 1U));
    EXPECT_EQ(totals(Verdict::JE, 0, Verdict::JE), std::tuple(1U, 0U, 1U, 0U));
}

TEST(OutputFormat, GoesByTheExtension) {
    EXPECT_EQ(output_format_of("성적.CSV"), OutputFormat::Csv);
    EXPECT_EQ(output_format_of("a.b/junit.xml"), OutputFormat::Junit);
    EXPECT_EQ(output_format_of("grades.xlsx"), std::nullopt);
}

}  // namespace grader
