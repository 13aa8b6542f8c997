#include "grader/verify/expectations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/problem/solutions.hpp"

namespace grader {
namespace {

bool lists(const std::vector<Verdict>& verdicts, Verdict verdict) {
    return std::ranges::find(verdicts, verdict) != verdicts.end();
}

bool permits(const Expectation& expectation, Verdict verdict) {
    return expectation.permitted.empty() || lists(expectation.permitted, verdict);
}

bool permits_any_failure(const Expectation& expectation) {
    return permits(expectation, Verdict::WA) && permits(expectation, Verdict::TLE) &&
           permits(expectation, Verdict::RTE) && permits(expectation, Verdict::MLE) &&
           permits(expectation, Verdict::OLE) && permits(expectation, Verdict::AC);
}

bool declares(const Solution& solution, Verdict verdict) {
    return std::ranges::any_of(solution.expectations, [&](const Expectation& expectation) {
        return lists(expectation.permitted, verdict) || lists(expectation.required, verdict);
    });
}

std::string first_line_of(std::string_view text) {
    return shorten(text.substr(0, text.find('\n')), 300);
}

std::string outcome_on(const TestResult& test) {
    const std::string why = test.message.empty() ? "" : " (" + first_line_of(test.message) + ")";
    return fmt::format("got {} on test {}{}", to_string(test.verdict), test.name, why);
}

std::string final_outcome(const Report& report) {
    const auto decisive = std::ranges::find(report.tests, report.verdict, &TestResult::verdict);
    if (report.verdict != Verdict::AC && decisive != report.tests.end()) return outcome_on(*decisive);
    return fmt::format("got {}", to_string(report.verdict));
}

std::string compiler_complaint(const Report& report) {
    const std::string_view log = report.compile ? trim(report.compile->log) : "";
    for (const std::string_view line : split(log, '\n')) {
        if (to_lower(line).find("error") != std::string::npos) return first_line_of(line);
    }
    return first_line_of(log);
}

std::vector<const TestResult*> covered_tests(const Expectation& expectation, const Report& report) {
    std::vector<const TestResult*> tests;
    for (const std::size_t index : expectation.tests) tests.push_back(&report.tests.at(index));
    if (!tests.empty()) return tests;
    for (const TestResult& test : report.tests) tests.push_back(&test);
    return tests;
}

void assess_final_verdict(const Expectation& expectation, const Report& report, Assessment& assessment) {
    for (const std::vector<Verdict>* wanted : {&expectation.permitted, &expectation.required}) {
        if (wanted->empty() || lists(*wanted, report.verdict)) continue;
        assessment.faults.push_back(fmt::format("{}, but must get {}", final_outcome(report), either_of(*wanted)));
        return;
    }
}

void assess_tests(const Expectation& expectation, const Report& report, Assessment& assessment) {
    const std::vector<const TestResult*> tests = covered_tests(expectation, report);
    const auto any = [&](const auto& holds) { return std::ranges::any_of(tests, holds); };
    const bool skipped = any([](const TestResult* test) { return test->verdict == Verdict::Skipped; });
    const auto lacks = [&](std::string fault) {
        assessment.undecided |= skipped;
        if (!skipped) assessment.faults.push_back(std::move(fault));
    };
    const std::string scope = expectation.tests.empty()
                                  ? "some test"
                                  : fmt::format("one of the tests {} to {}", tests.front()->name, tests.back()->name);

    if (!expectation.message.empty() &&
        !any([&](const TestResult* test) { return test->message.find(expectation.message) != std::string::npos; })) {
        lacks(fmt::format("must get the message {} on {}, but does not", quote(expectation.message), scope));
    }
    if (expectation.overall) return;
    for (const TestResult* test : tests) {
        if (test->verdict == Verdict::Skipped || permits(expectation, test->verdict)) continue;
        assessment.faults.push_back(
            fmt::format("{}, but may only get {}", outcome_on(*test), either_of(expectation.permitted)));
        return;
    }
    assessment.undecided |= skipped && !permits_any_failure(expectation);
    if (!expectation.required.empty() &&
        !any([&](const TestResult* test) { return lists(expectation.required, test->verdict); })) {
        const bool passes = !any([](const TestResult* test) { return test->failed(); });
        lacks(fmt::format("must get {} on {}, but {}", either_of(expectation.required), scope,
                          passes ? "passes them all" : "does not"));
    }
}

void assess_score(const Expectation& expectation, const Report& report, Assessment& assessment) {
    if (expectation.below_full_score && report.max_score && report.score >= *report.max_score - score_slack) {
        assessment.faults.push_back(fmt::format("has the full score of {:g}, but must have less", report.score));
    }
    if (expectation.below_full_score && !expectation.score && expectation.permitted.empty() && report.score <= 0)
        assessment.faults.push_back(final_outcome(report) + " and scores nothing, but must have a partial score");
    if (!expectation.score) return;
    std::optional<double> score;
    if (expectation.group.empty()) score = report.score;
    for (const GroupResult& group : report.groups.value_or(std::vector<GroupResult>())) {
        if (!score && group.name == expectation.group) score = group.score;
    }
    const std::string where = expectation.group.empty() ? "" : " in group " + expectation.group;
    const auto [least, most] = *expectation.score;
    if (!score) {
        assessment.faults.push_back("is declared to have a score" + where + ", but no such group is scored");
    } else if (*score < least - score_slack || *score > most + score_slack) {
        const std::string wanted = least == most ? fmt::format("{}", least) : fmt::format("{} to {}", least, most);
        assessment.faults.push_back(fmt::format("scores {:.10g}{}, but must score {}", *score, where, wanted));
    }
}

}  // namespace

bool needs_every_test(const Solution& solution) {
    return std::ranges::any_of(solution.expectations, [](const Expectation& expectation) {
        const bool may_fail = std::ranges::any_of(expectation.permitted, [](Verdict v) { return v != Verdict::AC; });
        return !expectation.overall && may_fail && !permits_any_failure(expectation);
    });
}

Assessment assess(const Solution& solution, const Report& report) {
    if (report.verdict == Verdict::CE) {
        if (declares(solution, Verdict::CE)) return {};
        return {{"does not compile: " + compiler_complaint(report)}};
    }
    if (!declares(solution, Verdict::JE)) {
        const auto broken = std::ranges::find(report.tests, Verdict::JE, &TestResult::verdict);
        if (broken != report.tests.end()) return {{outcome_on(*broken)}};
        if (report.verdict == Verdict::JE) return {{"got JE (" + first_line_of(report.message) + ")"}};
    }
    Assessment assessment;
    for (const Expectation& expectation : solution.expectations) {
        if (expectation.overall) assess_final_verdict(expectation, report, assessment);
        assess_tests(expectation, report, assessment);
        assess_score(expectation, report, assessment);
    }
    assessment.undecided &= assessment.faults.empty();
    return assessment;
}

bool must_finish_in_time(const Solution& solution, std::size_t test) {
    return std::ranges::any_of(solution.expectations, [&](const Expectation& expectation) {
        if (expectation.overall) {
            const std::vector<Verdict> accepted = {Verdict::AC};
            return !expectation.below_full_score &&
                   (expectation.permitted == accepted || expectation.required == accepted);
        }
        return !permits(expectation, Verdict::TLE) &&
               (expectation.tests.empty() || std::ranges::count(expectation.tests, test) > 0);
    });
}

bool must_time_out(const Solution& solution) {
    const std::vector<Verdict> timeout = {Verdict::TLE};
    return std::ranges::any_of(solution.expectations, [&](const Expectation& expectation) {
        return expectation.required == timeout || expectation.permitted == timeout;
    });
}

}  // namespace grader
