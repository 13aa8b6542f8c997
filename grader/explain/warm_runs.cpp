#include "grader/explain/warm_runs.hpp"

#include "grader/base/log.hpp"

namespace grader::explaining {
namespace {

Fd warm_output(std::optional<WarmJvm>& jvm, const TestCase& test, int input, const std::stop_token& stop) {
    if (!jvm || !test.args.empty() || !test.files.empty()) return {};
    const std::optional<std::string> output = jvm->run(read_start(input), stop);
    return output ? sealed_file(*output) : Fd();
}

}  // namespace

std::shared_ptr<const Program> build_jvm_driver(Engine& engine, const Harness& harness, const std::stop_token& stop) {
    if (!harness.reference || harness.is_interactive()) return nullptr;
    if (!WarmJvm::can_run(*harness.submission) && !WarmJvm::can_run(*harness.reference)) return nullptr;
    const Build build = engine.compiler().build(WarmJvm::driver_source(), {}, stop);
    if (!build.program)
        log::debug("every run gets a fresh JVM, since the driver does not compile: " + build.result->log);
    return build.program;
}

WarmRuns::WarmRuns(Pool& pool, const Harness& harness, const Limits& limits, const Limits& reference_limits)
    : output_check_(pool, harness.problem(), harness.prepared->checking.checkers) {
    if (WarmJvm::can_run(*harness.reference))
        reference_.emplace(pool, harness.jvm_driver, harness.reference, reference_limits);
    if (WarmJvm::can_run(*harness.submission))
        submission_.emplace(pool, harness.jvm_driver, harness.submission, limits);
}

Fd WarmRuns::answer(const TestCase& test, int input, const std::stop_token& stop) {
    return warm_output(reference_, test, input, stop);
}

std::optional<TestRunner::Outcome> WarmRuns::pass(const TestCase& test, int input, int answer,
                                                  const std::stop_token& stop) {
    Fd output = warm_output(submission_, test, input, stop);
    if (!output) return std::nullopt;
    const Decision decision = output_check_.check(test, input, answer, output.get(), true, stop);
    if (decision.verdict != Verdict::AC || decision.next_input) return std::nullopt;
    return TestRunner::Outcome{.result = {.name = test.name,
                                          .sample = test.sample,
                                          .verdict = Verdict::AC,
                                          .score = decision.score,
                                          .score_multiplier = decision.score_multiplier},
                               .output = std::move(output)};
}

}  // namespace grader::explaining
