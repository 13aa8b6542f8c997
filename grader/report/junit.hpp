#pragma once

#include "grader/report/export.hpp"
#include "grader/report/gradebook.hpp"

/// JUnit XML as junit-10.xsd of Jenkins's xUnit plugin has it, written a suite at a time.
namespace grader {

/// A suite a report, with a case a test, and one more for a failure that no test shows.
ListDocument junit_list();

/// With totals, and a skipped case for each file, submission and person that has no result.
void write_batch_junit(const Gradebook& book, const TextSink& sink);

}  // namespace grader
