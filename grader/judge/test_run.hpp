#pragma once

#include <vector>

#include "grader/judge/engine.hpp"

namespace grader {

/// Starts the message of a test that passes though its output is not the unconfirmed answer.
inline constexpr std::string_view unconfirmed_difference = "not counted as wrong: ";

/// Runs a program on the tests that count, or with `options.all` on every test, and returns the results in test order.
/// They are the same at any number of slots, except that a test that does not count may or may not have one.
std::vector<TestResult> run_tests(Pool& pool, const PreparedProblem& prepared,
                                  const std::shared_ptr<const Program>& program, const Limits& limits,
                                  const JudgeOptions& options, const ProgressListener& listener,
                                  const std::stop_token& stop);

/// Every test of the problem, with no result.
std::vector<TestResult> skipped_tests(const Problem& problem);

}  // namespace grader
