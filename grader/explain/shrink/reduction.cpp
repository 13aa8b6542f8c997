#include "grader/explain/shrink/reduction.hpp"

#include <algorithm>

#include "grader/compile/convention.hpp"
#include "grader/explain/deadline.hpp"

namespace grader::explaining {
namespace {

using std::chrono::milliseconds;

/// What must stay the same for a failure to be "the same": the verdict and, for a crash, its signal and exception.
std::string signature_of(const Harness& harness, const Execution& seen) {
    std::string signature(to_string(seen.verdict()));
    if (seen.verdict() != Verdict::RTE) return signature;
    const RunResult& run = seen.outcome.run;
    const auto crash = harness.language->convention->read_crash(run.error_output + run.error_tail);
    return signature + " " + std::to_string(run.signal) + " " + (crash ? crash->kind + " " + crash->exception : "");
}

/// A smaller input that takes far longer than the failing one is no use, so it need not be waited for.
Limits shortened_limits(const Harness& harness, const Failure& failure) {
    Limits limits = harness.limits;
    const Duration slack = harness.language->start_up == Duration() ? milliseconds(100) : milliseconds(1000);
    limits.cpu = std::min(limits.cpu, 4 * failure.seen.outcome.result.cpu + slack);
    return limits;
}

/// Random candidates help less often than systematic ones, so they are rationed where each run is costly.
std::size_t max_misses_for(const Harness& harness) {
    return harness.start_up == Duration() ? 720 : harness.start_up <= milliseconds(10) ? 120 : 24;
}

}  // namespace

std::optional<Failure> repeat_stored_failure(Pool& pool, const Harness& harness, std::size_t test,
                                             const std::stop_token& stop) {
    Tester tester(pool, harness, harness.limits);
    for (int attempt = 0; attempt < 3; ++attempt) {
        Execution seen = tester.run_stored(test, stop);
        if (seen.verdict() == Verdict::AC || seen.verdict() == Verdict::JE) continue;
        return Failure{harness.stored_input(test), test, "test " + harness.problem().tests[test].name,
                       harness.has_validator() && !tester.validation_error(test, harness.stored_input(test), stop),
                       std::move(seen)};
    }
    return std::nullopt;
}

void move_to_smallest_stored(Failure& failure, Pool& pool, const Harness& harness, const Report& report,
                             Duration budget, const std::stop_token& stop) {
    std::vector<std::size_t> tests = harness.by_size;
    std::erase_if(tests, [&](std::size_t test) {
        const std::vector<TestCase>& all = harness.problem().tests;
        return all[test].validator_args != all[failure.test].validator_args ||
               harness.input_sizes[test] >= failure.input.size() || report.tests[test].verdict == Verdict::AC;
    });
    const std::string signature = signature_of(harness, failure.seen);
    const auto testers = make_testers(pool, harness, shortened_limits(harness, failure));
    std::optional<std::size_t> first;
    for_at_most(budget, stop, [&](const std::stop_token& deadline) {
        first = lowest_index_where(tests.size(), pool.slots(), deadline,
                                   [&](std::size_t index, std::size_t worker, const std::stop_token& token) {
                                       return signature_of(harness, testers[worker]->run_stored(tests[index], token)) ==
                                              signature;
                                   });
    });
    if (!first) return;
    if (auto smaller = repeat_stored_failure(pool, harness, tests[*first], stop)) failure = std::move(*smaller);
}

Reduction reduce_failure(Failure& failure, Pool& pool, const Harness& harness, ShrinkOptions options, Duration budget,
                         const std::stop_token& stop) {
    options.validated = harness.has_validator();
    options.max_misses = max_misses_for(harness);
    const std::string signature = signature_of(harness, failure.seen);
    const Deadline deadline(budget, stop);

    // Endless recursion fills any memory, and a small one far sooner. What that finds must hold under the real limit.
    std::vector<Limits> stages = {shortened_limits(harness, failure)};
    constexpr std::uint64_t small_memory = 32 * MiB;
    if (failure.seen.verdict() == Verdict::MLE && harness.language->start_up == Duration() &&
        harness.limits.memory > small_memory) {
        stages.insert(stages.begin(), {stages[0].cpu, small_memory, stages[0].output});
    }

    Reduction reduction;
    for (const Limits& limits : stages) {
        const auto testers = make_testers(pool, harness, limits, std::max<Duration>(budget / 10, milliseconds(1000)));
        const auto test_input = [&](const std::string& input, std::size_t worker, const std::stop_token& token) {
            const auto seen = testers[worker]->run(failure.test, input, token);
            if (!seen) return Observation();
            return Observation(signature_of(harness, *seen) == signature ? Finding::Fails : Finding::Passes,
                               seen->answer_hash());
        };
        CachedOracle oracle(test_input, pool.slots(), deadline.token());
        Shrunk shrunk = shrink(failure.input, oracle, options);
        throw_if_stopped(stop);
        reduction.tries += oracle.tries();
        reduction.minimal = shrunk.minimal;
        if (shrunk.input == failure.input) return reduction;
        auto seen = Tester(pool, harness, harness.limits).run(failure.test, shrunk.input, stop);
        if (!seen || signature_of(harness, *seen) != signature) continue;
        failure.input = std::move(shrunk.input);
        failure.validated = options.validated;
        failure.seen = std::move(*seen);
        return reduction;
    }
    reduction.minimal = false;
    reduction.note =
        "A smaller input failed once and then passed, so the larger one is shown. The program may depend on "
        "chance, the clock or memory that it never set.";
    return reduction;
}

}  // namespace grader::explaining
