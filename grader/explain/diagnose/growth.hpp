#pragma once

#include "grader/explain/tester.hpp"
#include "grader/mutate/variant_runner.hpp"

namespace grader::explaining {

/// The times of a dozen or so tests, from the smallest input up to one that times out. Runs those that `report`
/// skipped.
std::vector<TimedTest> measure_growth(Pool& pool, const Harness& harness, const Report& report, Duration budget,
                                      const std::stop_token& stop);

/// What those times say, in plain words. `timeout` is a test that was stopped at `limit`.
std::string describe_growth(const std::vector<TimedTest>& growth, const TimedTest& timeout, Duration limit);

/// The few lines where most of the time goes, from a sampled run on an input that times out.
std::vector<HotLine> measure_hot_lines(mutating::VariantRunner& runner, const mutating::EditableSource& source,
                                       const Failure& failure, Duration limit, const std::stop_token& stop);

}  // namespace grader::explaining
