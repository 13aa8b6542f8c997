#pragma once

#include "grader/explain/harness.hpp"

namespace grader::explaining {

/// The times of a dozen or so tests, from the smallest input up to one that times out. Runs those that `report`
/// skipped.
std::vector<TimedTest> measure_growth(Pool& pool, const Harness& harness, const Report& report, Duration budget,
                                      const std::stop_token& stop);

/// What those times say, in plain words. `timeout` is a test that was stopped at `limit`.
std::string describe_growth(const std::vector<TimedTest>& growth, const TimedTest& timeout, Duration limit);

}  // namespace grader::explaining
