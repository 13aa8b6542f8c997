#include "grader/verify/verification.hpp"

#include <algorithm>
#include <atomic>

#include "grader/base/parallel.hpp"
#include "grader/judge/time_limit.hpp"
#include "grader/verify/data_checks.hpp"
#include "grader/verify/expectations.hpp"
#include "grader/verify/margin.hpp"

namespace grader {
namespace {

/// What became of one solution: a report, or the reason why there is none.
struct SolutionResult {
    std::optional<Report> report;
    std::optional<Timing> overrun;
    std::vector<std::string> faults;
    std::string untried_because;
    std::string warning;
};

SolutionResult judge_solution(Engine& engine, const PreparedProblem& prepared, const Solution& solution,
                              const Source& source, JudgeOptions options, const std::stop_token& stop) {
    const Build build =
        engine.build_submission(*prepared.problem, source, {.sources_to_come = options.sources_to_come}, stop);
    options.all |= needs_every_test(solution);
    Report report = engine.judge(prepared.problem, source, options, {}, stop);
    if (!options.all && assess(solution, report).undecided) {
        options.all = true;
        report = engine.judge(prepared.problem, source, options, {}, stop);
    }
    SolutionResult result{.faults = assess(solution, report).faults};
    if (result.faults.empty() && build.program) {
        result.overrun = measure_overrun(engine.pool(), prepared, solution, build.program, report, stop);
    }
    result.report = std::move(report);
    return result;
}

SolutionResult try_solution(Engine& engine, const PreparedProblem& prepared, const Solution& solution,
                            const JudgeOptions& options, const std::stop_token& stop) {
    SolutionResult result;
    try {
        const Source source = read_solution(*prepared.problem, solution);
        result = judge_solution(engine, prepared, solution, source, options, stop);
        const bool timed_out = std::ranges::count(result.report->tests, Verdict::TLE, &TestResult::verdict) > 0;
        if (result.faults.empty() || !timed_out || !runs_on_cpython(engine, source)) return result;
        const std::optional<Source> for_pypy = under_pypy(engine, source, stop);
        if (!for_pypy) {
            result.faults.back() += "; it ran on CPython, and most contests use the faster PyPy: install pypy3";
        } else if (SolutionResult again = judge_solution(engine, prepared, solution, *for_pypy, options, stop);
                   again.faults.empty()) {
            again.warning =
                "times out on CPython, and does as declared only on PyPy, which most contests use (--lang pypy3)";
            return again;
        } else {
            result.faults.back() += "; it fails on PyPy too";
        }
    } catch (const Error& error) {
        if (is_host_failure(error)) throw;
        result.untried_because = lacking_language(error);
        if (result.untried_because.empty()) result.faults.push_back(std::string("cannot be judged: ") + error.what());
    }
    return result;
}

void verify_solutions(Engine& engine, const PreparedProblem& prepared, const VerifyOptions& options,
                      Verification& verification, const std::stop_token& stop) {
    const std::vector<Solution>& solutions = prepared.problem->solutions;
    std::vector<SolutionResult> results(solutions.size());
    std::atomic<std::size_t> done = 0;
    options.on_progress("judging solutions", done, solutions.size());
    // Each judgement may use every slot, so that none idles while the last solutions run.
    for_each_index(solutions.size(), engine.pool().slots(), stop, [&](std::size_t i, const std::stop_token& token) {
        const JudgeOptions judging{.all = options.all, .limits = options.limits, .sources_to_come = results.size() - i};
        results[i] = try_solution(engine, prepared, solutions[i], judging, token);
        options.on_progress("judging solutions", ++done, solutions.size());
    });

    TimeMargin margin;
    for (std::size_t i = 0; i < solutions.size(); ++i) {
        const Solution& solution = solutions[i];
        SolutionResult& result = results[i];
        for (const std::string& fault : result.faults) verification.faults.push_back(solution.name + " " + fault);
        if (!result.untried_because.empty()) verification.untried.push_back({solution.name, result.untried_because});
        if (!result.warning.empty()) verification.warnings.push_back(solution.name + " " + result.warning);
        if (!result.report) continue;
        margin.add(solution, *result.report, result.overrun);
        verification.solutions.push_back(
            {solution.name, solution.declared, std::move(*result.report), result.faults.empty()});
    }
    margin.conclude(prepared.problem->time_margins, verification);
    if (verification.solutions.empty()) {
        verification.warnings.emplace_back("no solution was judged, so nothing shows that the tests can be passed");
    }
}

/// Runs one stage, and makes a fault of the problem's failure in it.
void as_stage(Verification& verification, const std::function<void()>& stage) {
    try {
        stage();
    } catch (const Error& error) {
        if (is_host_failure(error)) throw;
        verification.faults.emplace_back(error.what());
    }
}

}  // namespace

Verification verify_problem(Engine& engine, const std::shared_ptr<const Problem>& problem, const VerifyOptions& asked,
                            const std::stop_token& stop) {
    VerifyOptions options = asked;
    if (!options.on_progress) options.on_progress = [](std::string_view, std::size_t, std::size_t) {};
    Verification verification{.id = problem->id, .name = problem->name, .tests = problem->tests.size()};

    std::shared_ptr<const PreparedProblem> prepared;
    const auto listener = [&](const Progress& step) { options.on_progress("preparing", step.done, step.total); };
    as_stage(verification, [&] { prepared = engine.prepare(problem, listener, stop, options.limits); });
    verification.warnings = prepared ? prepared->warnings : problem->warnings;
    verification.warnings.insert(verification.warnings.end(), problem->remarks.begin(), problem->remarks.end());
    if (!prepared) return verification;
    verification.prepared = prepared;
    verification.tests = prepared->tests.size();
    verification.time_limit = options.limits.applied_to(prepared->limits).cpu;

    options.on_progress("checking the data", 0, 2);
    as_stage(verification, [&] { verify_inputs(engine, *prepared, verification, stop); });
    options.on_progress("checking the data", 1, 2);
    as_stage(verification, [&] { verify_answers(engine, *prepared, verification, stop); });
    as_stage(verification, [&] { verify_checkers(engine, *prepared, verification, stop); });
    verify_solutions(engine, *prepared, options, verification, stop);
    return verification;
}

}  // namespace grader
