#include "grader/report/junit.hpp"

#include <gtest/gtest.h>

#include <pugixml.hpp>
#include <set>

#include "grader/base/text.hpp"
#include "grader/report/sample_batch.hpp"

namespace grader {
namespace {

pugi::xml_document parsed_xml(const std::string& text) {
    pugi::xml_document document;
    EXPECT_TRUE(document.load_string(text.c_str())) << text;
    return document;
}

std::string totals_of(pugi::xml_node element) {
    std::vector<std::string> totals;
    for (const char* name : {"tests", "failures", "errors", "skipped"})
        totals.emplace_back(element.attribute(name).as_string("-"));
    return join(totals, " ");
}

TEST(Junit, WhatIsNotSolvedHasACaseThatFails) {
    const auto totals = [](Verdict verdict, double score, Verdict test) {
        return totals_of(
            parsed_xml(junit_list().entry(report_to_text(
                           {.verdict = verdict, .score = score, .tests = {{.name = "1", .verdict = test}}})))
                .first_child());
    };
    EXPECT_EQ(totals(Verdict::AC, 100, Verdict::AC), "1 0 0 0");
    EXPECT_EQ(totals(Verdict::AC, 60, Verdict::AC), "2 1 0 0");
    EXPECT_EQ(totals(Verdict::TLE, 0, Verdict::TLE), "1 1 0 0");
    EXPECT_EQ(totals(Verdict::CE, 0, Verdict::Skipped), "2 1 0 1");
    EXPECT_EQ(totals(Verdict::JE, 0, Verdict::Skipped), "2 0 1 1");
    EXPECT_EQ(totals(Verdict::JE, 0, Verdict::JE), "1 0 1 0");
}

TEST(Junit, ABatchHasOnlyWhatTheSchemaAllows) {
    const pugi::xml_document document = parsed_xml(sample_batch_as(OutputFormat::Junit, "x"));
    std::set<std::string> forms;
    for (const pugi::xpath_node& found : document.select_nodes("//*")) {
        std::string form = found.node().path();
        for (const pugi::xml_attribute attribute : found.node().attributes())
            form += std::string(" ") + attribute.name();
        forms.insert(form);
    }
    EXPECT_EQ(
        forms,
        (std::set<std::string>{
            "/testsuites name tests failures errors time",
            "/testsuites/testsuite name timestamp tests failures errors skipped time",
            "/testsuites/testsuite name tests failures errors skipped time", "/testsuites/testsuite/properties",
            "/testsuites/testsuite/properties/property name value",
            "/testsuites/testsuite/testcase name classname time", "/testsuites/testsuite/testcase name classname",
            "/testsuites/testsuite/testcase/failure type message", "/testsuites/testsuite/testcase/error type message",
            "/testsuites/testsuite/testcase/skipped", "/testsuites/testsuite/testcase/skipped message"}));
    EXPECT_EQ(totals_of(document.first_child()), "9 2 1 -");
    EXPECT_STREQ(document.first_child().attribute("time").value(), "3.000");
}

TEST(Junit, UsersTextComesBackAsItWasOrAsEscapes) {
    const pugi::xml_document document =
        parsed_xml(sample_batch_as(OutputFormat::Junit, "</testsuites>\n]]>&\"\x01\uFFFE"));
    const std::string shown = "</testsuites>\n]]>&\"\\x01\\ufffe";
    EXPECT_EQ(document.first_child().attribute("name").value(), shown);
    EXPECT_EQ(document.select_node("//testcase[@name='compile']/failure").node().text().get(), shown);
}

}  // namespace
}  // namespace grader
