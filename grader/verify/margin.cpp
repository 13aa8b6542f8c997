#include "grader/verify/margin.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include "grader/verify/expectations.hpp"

namespace grader {

void TimeMargin::add(const Solution& solution, const Report& report, const std::optional<Timing>& overrun) {
    for (std::size_t index = 0; index < report.tests.size(); ++index) {
        const TestResult& test = report.tests[index];
        if (test.verdict == Verdict::Skipped || test.verdict == Verdict::JE) continue;
        const Timing timing{solution.name, test.name, test.cpu, report.limits.cpu, test.verdict == Verdict::TLE};
        if (slowest_in_time_ && timing.share_of_limit() <= slowest_in_time_->share_of_limit()) continue;
        if (must_finish_in_time(solution, index)) slowest_in_time_ = timing;
    }
    const auto nearness = [](const Timing& timing) { return std::pair(timing.stopped, timing.share_of_limit()); };
    if (overrun && (!fastest_timeout_ || nearness(*overrun) < nearness(*fastest_timeout_))) fastest_timeout_ = overrun;
}

void TimeMargin::conclude(const TimeMargins& margins, Verification& verification) const {
    verification.slowest_in_time = slowest_in_time_;
    verification.fastest_timeout = fastest_timeout_;
    if (slowest_in_time_ && !slowest_in_time_->stopped && slowest_in_time_->share_of_limit() * margins.below > 1) {
        verification.warnings.push_back(fmt::format(
            "{} needs over {} the time limit, and may time out on a slower machine", slowest_in_time_->solution,
            margins.below == 2 ? "half" : fmt::format("1/{:g} of", margins.below)));
    }
    if (fastest_timeout_ && !fastest_timeout_->stopped) {
        verification.warnings.push_back(
            fmt::format("{} finishes within {:g} times the time limit, and may pass on a faster machine",
                        fastest_timeout_->solution, margins.above));
    }
}

std::optional<Timing> measure_overrun(Pool& pool, const PreparedProblem& prepared, const Solution& solution,
                                      const std::shared_ptr<const Program>& program, const Report& report,
                                      const std::stop_token& stop) {
    if (!must_time_out(solution)) return std::nullopt;
    Limits longer = report.limits;
    longer.cpu = std::chrono::round<Duration>(longer.cpu * std::max(prepared.problem->time_margins.above, 1.0));
    TestRunner runner(pool, *prepared.problem, prepared.checking, program, longer);
    std::optional<Timing> longest;
    for (std::size_t index = 0; index < report.tests.size() && !(longest && longest->stopped); ++index) {
        if (report.tests[index].verdict != Verdict::TLE) continue;
        const Fd input = open_file(prepared.tests[index].input, O_RDONLY);
        const Fd answer = open_file(prepared.tests[index].answer, O_RDONLY);
        const Scheduler::Slot slot = pool.scheduler().acquire(stop);
        const TestResult run = runner.run(prepared.problem->tests[index], input.get(), answer.get(), stop).result;
        const bool stopped = run.verdict == Verdict::TLE;
        if (longest && !stopped && run.cpu <= longest->cpu) continue;
        longest = {solution.name, run.name, stopped ? longer.cpu : run.cpu, report.limits.cpu, stopped};
    }
    return longest;
}

}  // namespace grader
