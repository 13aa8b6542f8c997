#pragma once

#include <optional>

#include "grader/explain/harness.hpp"
#include "grader/run/warm_jvm.hpp"

namespace grader::explaining {

/// For Harness::jvm_driver: null if neither the submission nor the reference can run in a warm JVM.
std::shared_ptr<const Program> build_jvm_driver(Engine& engine, const Harness& harness, const std::stop_token& stop);

/// The warm JVMs of a harness that has a driver. They only clear inputs that pass: whatever else they suggest must be
/// run afresh. For one thread at a time; the caller holds a slot.
class WarmRuns {
public:
    WarmRuns(Pool& pool, const Harness& harness, const Limits& limits, const Limits& reference_limits);

    /// The reference's answer; empty if it takes a fresh run to know.
    Fd answer(const TestCase& test, int input, const std::stop_token& stop);

    /// The submission's run, without its time and memory, if it is accepted.
    std::optional<TestRunner::Outcome> pass(const TestCase& test, int input, int answer, const std::stop_token& stop);

private:
    std::optional<WarmJvm> reference_;
    std::optional<WarmJvm> submission_;
    OutputCheck output_check_;
};

}  // namespace grader::explaining
