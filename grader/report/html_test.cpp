#include "grader/report/html.hpp"

#include <gtest/gtest.h>

#include <random>

#include "grader/base/text.hpp"
#include "grader/report/html_template.hpp"
#include "grader/report/sample_batch.hpp"

namespace grader {

TEST(Html, AnyBytesBecomeHarmlessText) {
    EXPECT_EQ(html_text("<a href=\"x\">김&'\x1b\uFFFF"), "&lt;a href=&quot;x&quot;&gt;김&amp;&apos;\\x1b\\uffff");
    std::mt19937 random(7);
    for (int round = 0; round < 500; ++round) {
        std::string bytes(20, '\0');
        for (char& byte : bytes) byte = static_cast<char>(random());
        const std::string text = html_text(bytes);
        EXPECT_TRUE(is_utf8(text));
        EXPECT_EQ(text.find_first_of(std::string_view("<>\"'\0\x01\x0b\x1b", 8)), std::string::npos);
    }
}

TEST(Html, UsersTextIsNeitherMarkupNorATemplate) {
    const std::string awkward = "<i x=\"{{>head.html}}\">{{id}}&'";
    EXPECT_EQ(sample_batch_as(OutputFormat::Html, awkward),
              replace_all(sample_batch_as(OutputFormat::Html, "TEXT"), "TEXT", html_text(awkward)));
}

TEST(Html, ABatchShowsEveryPart) {
    const std::string page = replace_all(sample_batch_as(OutputFormat::Html, "x"), "\n", " ");
    for (const char* part :
         {"<dt>Handed in nothing</dt><dd>1</dd>", "<td class=\"number\">1 of 1</td>", "href=\"#r-AC\"", "5 attempts",
          "<h2>Skipped</h2>", "<h3>ax <small class=\"quiet\">x x</small></h3>", "attempt 1, which counts",
          "<h4>Input</h4><pre> x…</pre>", "<h4>Compiler</h4>", "0 / 100", "Hint: x", "Warning: x", "With x",
          "title=\"x: WA\"", "</html>"}) {
        EXPECT_NE(page.find(part), std::string::npos) << part;
    }
    EXPECT_EQ(page.find("<h3>"), page.rfind("<h3>"));
    EXPECT_EQ(page.find("{{"), std::string::npos);
}

TEST(Html, OnlyTheFirstFailuresAreShown) {
    const std::string row =
        html_list().entry(report_to_text({.tests = std::vector<TestResult>(23, {.verdict = Verdict::WA})}));
    EXPECT_NE(row.find("Failed tests not shown: 3."), std::string::npos);
    EXPECT_EQ(html_list().entry(report_to_text({.verdict = Verdict::AC})).find("Details"), std::string::npos);
}

}  // namespace grader
