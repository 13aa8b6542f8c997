#pragma once

#include <string_view>

#include "grader/model/report.hpp"
#include "grader/model/solution.hpp"

/// What this folder's tests share.
namespace grader {

/// A pass-fail report with a test for each mark: '.' passed, '-' skipped, or else a verdict's first letter.
inline Report report_of(std::string_view marks, Duration cpu = {}) {
    using enum Verdict;
    Report report{.verdict = AC, .score = 100};
    for (const char mark : marks) {
        const Verdict verdict =
            std::vector{AC, Skipped, WA, TLE, RTE, MLE, OLE, JE}.at(std::string_view(".-WTRMOJ").find(mark));
        report.tests.push_back({.name = std::to_string(report.tests.size() + 1), .verdict = verdict, .cpu = cpu});
    }
    if (const TestResult* failure = report.first_failure()) {
        report.verdict = failure->verdict;
        report.score = 0;
    }
    return report;
}

inline Solution solution_with(const Expectation& expectation, const std::string& name = "a.c") {
    return {.name = name, .expectations = {expectation}};
}

}  // namespace grader
