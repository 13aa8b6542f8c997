#pragma once

#include <string>
#include <string_view>

#include "grader/report/export.hpp"
#include "grader/report/gradebook.hpp"

/// JUnit XML as junit-10.xsd of Jenkins's xUnit plugin has it, written a suite at a time.
namespace grader {

/// What comes before and after the suites.
std::string junit_start();
inline constexpr std::string_view junit_end = "</testsuites>\n";

/// One <testsuite>, with a case a test, and one more for a failure that no test shows.
std::string junit_suite(const Report& report);

/// With totals, and a skipped case for each file, submission and person that has no result.
void write_batch_junit(const Gradebook& book, const TextSink& sink);

}  // namespace grader
