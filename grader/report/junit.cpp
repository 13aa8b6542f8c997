#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/report/csv.hpp"
#include "grader/report/markup.hpp"

namespace grader {
namespace {

/// A report that is not accepted must have a case that fails, even if none of its tests did.
bool needs_own_case(const Report& report) {
    if (report.verdict == Verdict::JE) {
        return std::ranges::none_of(report.tests, [](const TestResult& test) { return test.verdict == Verdict::JE; });
    }
    return !report.solved() && report.first_failure() == nullptr;
}

std::string junit_seconds(Duration time) {
    return fmt::format("{:.3f}", std::chrono::duration<double>(time).count());
}

std::string junit_totals(const JunitCounts& counts) {
    return fmt::format(R"( tests="{}" failures="{}" errors="{}" skipped="{}" time="{}")", counts.tests, counts.failures,
                       counts.errors, counts.skipped, junit_seconds(counts.time));
}

/// `suite` is escaped already.
std::string junit_case(std::string_view suite, const TestResult& test, std::string_view body) {
    const std::string start =
        fmt::format(R"(    <testcase name="{}" classname="{}" time="{}")", markup_text(test.name), suite,
                    junit_seconds(test.verdict == Verdict::Skipped ? Duration() : test.cpu));
    if (test.verdict == Verdict::AC) return start + "/>\n";
    if (test.verdict == Verdict::Skipped) return start + "><skipped/></testcase>\n";
    return fmt::format("{0}><{1} type=\"{2}\" message=\"{3}\">{4}</{1}></testcase>\n", start,
                       test.verdict == Verdict::JE ? "error" : "failure", to_string(test.verdict),
                       markup_text(test.message.empty() ? in_words(test.verdict) : test.message), markup_text(body));
}

std::string junit_failure_body(const TestResult& test) {
    if (!test.detail) return test.message;
    std::string body = test.message;
    const auto add = [&](std::string_view title, const Excerpt& excerpt) {
        if (!excerpt.text.empty())
            body += fmt::format("\n{}:\n{}{}", title, excerpt.text, excerpt.truncated ? "…" : "");
    };
    add("Input", test.detail->input);
    add("Expected", test.detail->expected);
    add("Output", test.detail->output);
    add("Standard error", test.detail->error_output);
    return body;
}

std::string junit_own_case(std::string_view suite, const Report& report) {
    if (report.verdict == Verdict::CE) {
        return junit_case(suite, {.name = "compile", .verdict = Verdict::CE},
                          report.compile ? report.compile->log : "");
    }
    if (report.verdict == Verdict::AC) {
        const std::string message = "scored " + csv_number(report.score) + " of " + csv_number(*report.max_score);
        return junit_case(suite, {.name = "score", .verdict = Verdict::WA, .message = message}, message);
    }
    return junit_case(suite, {.name = "judge", .verdict = report.verdict, .message = report.message}, report.message);
}

}  // namespace

void JunitCounts::add(const Report& report) {
    const auto count = [&](Verdict verdict) {
        ++tests;
        if (verdict != Verdict::AC)
            ++(verdict == Verdict::Skipped ? skipped : verdict == Verdict::JE ? errors : failures);
    };
    if (needs_own_case(report)) count(report.verdict == Verdict::JE ? Verdict::JE : Verdict::WA);
    for (const TestResult& test : report.tests) {
        count(test.verdict);
        if (test.verdict != Verdict::Skipped) time += test.cpu;
    }
}

std::string junit_start(std::string_view name, const std::optional<JunitCounts>& totals) {
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\"{}>\n", markup_text(name),
                       totals ? junit_totals(*totals) : "");
}

std::string junit_suite(const Report& report) {
    const std::string who = report.participant.value_or("");
    const std::string name = markup_text((who.empty() ? "" : who + "/") + report.problem.id + "/" +
                                         report.path.value_or(report.submission.name));
    JunitCounts counts;
    counts.add(report);
    // Readers of this format take a time without a zone.
    std::string xml = fmt::format("  <testsuite name=\"{}\"{} timestamp=\"{}\">\n    <properties>\n", name,
                                  junit_totals(counts), markup_text(replace_all(report.judged_at, "Z", "")));
    const auto property = [&](std::string_view key, std::string_view value) {
        if (!value.empty()) xml += fmt::format("      <property name=\"{}\" value=\"{}\"/>\n", key, markup_text(value));
    };
    property("id", report.id);
    property("problem", report.problem.id);
    property("participant", who);
    property("path", report.path.value_or(""));
    property("language", report.submission.language);
    property("verdict", to_string(report.verdict));
    property("score", csv_number(report.score));
    xml += "    </properties>\n";
    if (needs_own_case(report)) xml += junit_own_case(name, report);
    for (const TestResult& test : report.tests) xml += junit_case(name, test, junit_failure_body(test));
    return xml + "  </testsuite>\n";
}

}  // namespace grader
