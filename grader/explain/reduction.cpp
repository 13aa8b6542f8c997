#include "grader/explain/reduction.hpp"

#include <algorithm>

#include "grader/explain/crash.hpp"
#include "grader/explain/deadline.hpp"

namespace grader::explaining {
namespace {

using std::chrono::milliseconds;

bool starts_fast(const Program& program) {
    const std::string& family = program.family;
    return family == "c" || family == "cpp" || family == "rust" || family == "go" || family == "binary";
}

/// What must stay the same for a failure to be "the same": the verdict and, for a crash, its signal and exception.
std::string manner_of(const Subject& subject, const Examination& seen) {
    std::string manner(to_string(seen.verdict()));
    if (seen.verdict() != Verdict::RTE) return manner;
    const RunResult& run = seen.outcome.run;
    const auto crash = read_crash(subject.submission->family, run.error_output + run.error_tail);
    return manner + " " + std::to_string(run.signal) + " " + (crash ? crash->kind + " " + crash->exception : "");
}

/// A smaller input that takes far longer than the failing one is no use, so it need not be waited for.
Limits hurried_limits(const Subject& subject, const Failure& failure) {
    Limits limits = subject.limits;
    const Duration slack = starts_fast(*subject.submission) ? milliseconds(100) : milliseconds(1000);
    limits.cpu = std::min(limits.cpu, 4 * failure.seen.outcome.result.cpu + slack);
    return limits;
}

/// Random candidates cost as much as orderly ones and help less often, so slow starters get few.
std::size_t patience_for(const Subject& subject) {
    const auto share = [](const Program& program) -> std::size_t {
        return starts_fast(program) ? 720 : program.family == "python3" ? 120 : 24;
    };
    return std::min(share(*subject.submission), share(*subject.reference));
}

}  // namespace

std::optional<Failure> repeat_stored_failure(Pool& pool, const Subject& subject, std::size_t test,
                                             const std::stop_token& stop) {
    Examiner examiner(pool, subject, subject.limits);
    for (int attempt = 0; attempt < 3; ++attempt) {
        Examination seen = examiner.examine_stored(test, stop);
        if (seen.verdict() == Verdict::AC || seen.verdict() == Verdict::JE) continue;
        return Failure{subject.stored_input(test), test, "test " + subject.problem().tests[test].name,
                       subject.has_validator() && !examiner.objection_to_stored(test, stop), std::move(seen)};
    }
    return std::nullopt;
}

void move_to_smallest_stored(Failure& failure, Pool& pool, const Subject& subject, const Report& report,
                             Duration budget, const std::stop_token& stop) {
    std::vector<std::size_t> tests = subject.by_size;
    std::erase_if(tests, [&](std::size_t test) {
        return subject.input_sizes[test] >= failure.input.size() || report.tests[test].verdict == Verdict::AC;
    });
    const std::string manner = manner_of(subject, failure.seen);
    const auto examiners = make_examiners(pool, subject, hurried_limits(subject, failure));
    std::optional<std::size_t> first;
    try {
        const Deadline deadline(budget, stop);
        first = lowest_index_where(
            tests.size(), pool.slots(), deadline.token(),
            [&](std::size_t index, std::size_t worker, const std::stop_token& token) {
                return manner_of(subject, examiners[worker]->examine_stored(tests[index], token)) == manner;
            });
    } catch (const Interrupted&) {
        throw_if_stopped(stop);
    }
    if (!first) return;
    if (auto smaller = repeat_stored_failure(pool, subject, tests[*first], stop)) failure = std::move(*smaller);
}

Reduction reduce_failure(Failure& failure, Pool& pool, const Subject& subject, ShrinkOptions options, Duration budget,
                         const std::stop_token& stop) {
    options.validated = subject.has_validator();
    options.patience = patience_for(subject);
    const std::string manner = manner_of(subject, failure.seen);
    const Deadline deadline(budget, stop);

    // Endless recursion fills any memory, and a small one far sooner. What that finds must hold under the real limit.
    std::vector<Limits> stages = {hurried_limits(subject, failure)};
    constexpr std::uint64_t small_memory = 32 * MiB;
    if (failure.seen.verdict() == Verdict::MLE && starts_fast(*subject.submission) &&
        subject.limits.memory > small_memory) {
        stages.insert(stages.begin(), {stages[0].cpu, small_memory, stages[0].output});
    }

    Reduction reduction;
    for (const Limits& limits : stages) {
        const auto examiners =
            make_examiners(pool, subject, limits, std::max<Duration>(budget / 10, milliseconds(1000)));
        const auto oracle = [&](const std::string& input, std::size_t worker, const std::stop_token& token) {
            const auto seen = examiners[worker]->examine(failure.test, input, token);
            if (!seen) return Observation();
            return Observation(manner_of(subject, *seen) == manner ? Finding::Fails : Finding::Passes,
                               seen->answer_hash());
        };
        Prober prober(oracle, pool.slots(), deadline.token());
        Shrunk shrunk = shrink(failure.input, prober, options);
        throw_if_stopped(stop);
        reduction.tries += prober.tries();
        reduction.minimal = shrunk.minimal;
        if (shrunk.input == failure.input) return reduction;
        auto seen = Examiner(pool, subject, subject.limits).examine(failure.test, shrunk.input, stop);
        if (!seen || manner_of(subject, *seen) != manner) continue;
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
