#include "grader/report/junit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"
#include "grader/report/csv.hpp"
#include "grader/report/text.hpp"

namespace grader {
namespace {

constexpr const char* junit_end = "</testsuites>\n";

using XmlAttributes = std::initializer_list<std::pair<const char*, std::string_view>>;

/// pugixml escapes markup, but would pass on the characters that XML forbids.
pugi::xml_node add_element(pugi::xml_node parent, const char* name, XmlAttributes attributes,
                           std::string_view text = {}) {
    pugi::xml_node element = parent.append_child(name);
    for (const auto& [key, value] : attributes) element.append_attribute(key) = readable(value).c_str();
    if (!text.empty()) element.text() = readable(text).c_str();
    return element;
}

std::string xml_text(const pugi::xml_document& suite) {
    std::ostringstream text;
    suite.first_child().print(text, "  ", pugi::format_indent, pugi::encoding_utf8, 1);
    return text.str();
}

/// pugixml writes only whole elements, so the end tag of the empty root is cut off.
std::string start_of_document(const pugi::xml_document& root) {
    std::ostringstream text;
    root.save(text, "", pugi::format_no_empty_element_tags);
    return replace_all(text.str(), junit_end, "\n");
}

struct JunitTotals {
    std::size_t tests = 0;
    std::size_t failures = 0;
    std::size_t errors = 0;
    std::size_t skipped = 0;
    double seconds = 0;

    JunitTotals& add(pugi::xml_node suite) {
        for (const pugi::xml_node test : suite.children("testcase")) {
            ++tests;
            failures += !test.child("failure").empty();
            errors += !test.child("error").empty();
            skipped += !test.child("skipped").empty();
            seconds += test.attribute("time").as_double();
        }
        return *this;
    }

    void write_to(pugi::xml_node element) const {
        element.append_attribute("tests") = tests;
        element.append_attribute("failures") = failures;
        element.append_attribute("errors") = errors;
        if (element.name() == std::string_view("testsuite")) element.append_attribute("skipped") = skipped;
        element.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
    }
};

void add_case(pugi::xml_node suite, const TestResult& test, std::string body) {
    const double seconds = test.verdict == Verdict::Skipped ? 0 : std::chrono::duration<double>(test.cpu).count();
    const pugi::xml_node element = add_element(suite, "testcase",
                                               {{"name", test.name},
                                                {"classname", suite.attribute("name").value()},
                                                {"time", fmt::format("{:.3f}", seconds)}});
    if (test.verdict == Verdict::Skipped) add_element(element, "skipped", {});
    if (!test.failed()) return;
    const auto& [input, expected, output, errors] = test.detail.value_or(FailureDetail());
    for (const auto& [title, excerpt] :
         {std::pair{"Input", input}, {"Expected", expected}, {"Output", output}, {"Standard error", errors}}) {
        if (!excerpt.text.empty())
            body +=
                fmt::format("\n{}:\n{}{}", excerpt_title(title, excerpt), excerpt.text, excerpt.truncated ? "…" : "");
    }
    add_element(element, test.verdict == Verdict::JE ? "error" : "failure",
                {{"type", to_string(test.verdict)},
                 {"message", test.message.empty() ? in_words(test.verdict) : std::string_view(test.message)}},
                body);
}

/// A report that is not solved must have a case that fails, and a JE one that is an error, even if no test shows it.
void add_case_for_verdict(pugi::xml_node suite, const Report& report) {
    const bool shown = report.verdict == Verdict::JE
                           ? std::ranges::count(report.tests, Verdict::JE, &TestResult::verdict) > 0
                           : report.solved() || report.first_failure() != nullptr;
    if (shown) return;
    if (report.verdict == Verdict::CE) {
        add_case(suite, {.name = "compile", .verdict = Verdict::CE}, report.compile ? report.compile->log : "");
    } else if (report.verdict == Verdict::AC) {
        const std::string message = "scored " + csv_number(report.score) + " of " + csv_number(*report.max_score);
        add_case(suite, {.name = "score", .verdict = Verdict::WA, .message = message}, message);
    } else {
        add_case(suite, {.name = "judge", .verdict = report.verdict, .message = report.message}, report.message);
    }
}

pugi::xml_document suite_of(const Report& report) {
    const std::string who = report.participant.value_or("");
    const std::string name =
        (who.empty() ? "" : who + "/") + report.problem.id + "/" + report.path.value_or(report.submission.name);
    pugi::xml_document document;
    // Readers of this format take a time without a zone.
    pugi::xml_node suite =
        add_element(document, "testsuite", {{"name", name}, {"timestamp", replace_all(report.judged_at, "Z", "")}});
    const pugi::xml_node properties = suite.append_child("properties");
    const auto property = [&](std::string_view key, std::string_view value) {
        if (!value.empty()) add_element(properties, "property", {{"name", key}, {"value", value}});
    };
    property("id", report.id);
    property("problem", report.problem.id);
    property("participant", who);
    property("path", report.path.value_or(""));
    property("language", report.submission.language);
    property("verdict", to_string(report.verdict));
    property("score", csv_number(report.score));
    add_case_for_verdict(suite, report);
    for (const TestResult& test : report.tests) add_case(suite, test, test.message);
    JunitTotals().add(suite).write_to(suite);
    return document;
}

pugi::xml_document suite_without_results(const Gradebook& book) {
    pugi::xml_document document;
    const pugi::xml_node suite = add_element(document, "testsuite", {{"name", "not judged"}});
    const auto add = [&](std::string_view name, std::string_view participant, std::string_view reason) {
        add_element(add_element(suite, "testcase", {{"name", name}, {"classname", participant}}), "skipped",
                    {{"message", reason}});
    };
    for (const SkippedFile& file : book.manifest.skipped) add(file.path, file.participant, file.reason);
    for (const Gradebook::Row& row : book.rows) {
        if (row.participant.absent) add(row.participant.name, row.participant.name, row.note);
    }
    book.for_each_attempt([&](const Gradebook::Attempt& attempt, bool /*counted*/) {
        if (!attempt.verdict)
            add(attempt.entry.path, attempt.entry.participant, book.cancelled ? "was cancelled" : "is not judged yet");
    });
    JunitTotals().add(suite).write_to(suite);
    return document;
}

}  // namespace

ListDocument junit_list() {
    pugi::xml_document root;
    add_element(root, "testsuites", {{"name", "grader"}});
    const auto suite = [](std::string_view report) { return xml_text(suite_of(report_from_text(report))); };
    return {start_of_document(root), suite, [] { return junit_end; }};
}

void write_batch_junit(const Gradebook& book, const TextSink& sink) {
    const auto for_each_suite = [&](const std::function<void(const pugi::xml_document&)>& visit) {
        book.for_each_attempt([&](const Gradebook::Attempt& attempt, bool /*counted*/) {
            if (attempt.verdict) visit(suite_of(report_from_text(book.report_text(attempt.report_id))));
        });
        if (const pugi::xml_document rest = suite_without_results(book); rest.first_child().first_child()) visit(rest);
    };
    JunitTotals totals;
    for_each_suite([&](const pugi::xml_document& suite) { totals.add(suite.first_child()); });
    pugi::xml_document root;
    totals.write_to(add_element(root, "testsuites", {{"name", book.manifest.name}}));
    sink(start_of_document(root));
    for_each_suite([&](const pugi::xml_document& suite) { sink(xml_text(suite)); });
    sink(junit_end);
}

}  // namespace grader
