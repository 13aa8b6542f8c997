#include "grader/judge/time_limit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/base/files.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/judge/test_run.hpp"

namespace grader {
namespace {

struct TimedSolution {
    std::string name;
    Source source;
    std::vector<std::size_t> tests;  ///< Empty for all.
    std::optional<Source> for_pypy;
};

struct SolutionTime {
    Duration slowest{};
    std::size_t crashes = 0;
};

std::vector<TimedSolution> solutions_to_time(Engine& engine, const Problem& problem, const std::stop_token& stop) {
    std::vector<TimedSolution> solutions;
    for (const Solution& solution : problem.solutions) {
        if (!solution.is_timed()) continue;
        try {
            const Source source = read_solution(problem, solution);
            solutions.push_back({solution.name, source, solution.timed_tests, under_pypy(engine, source, stop)});
        } catch (const InputError& error) {
            log::debug(fmt::format("{} does not count towards the time limit: {}", solution.name, error.what()));
        }
    }
    return solutions;
}

PreparedProblem with_only(const PreparedProblem& whole, const std::vector<std::size_t>& tests) {
    if (tests.empty()) return whole;
    PreparedProblem part = whole;
    const auto problem = std::make_shared<Problem>(*whole.problem);
    problem->scoring.reset();
    problem->tests.clear();
    part.tests.clear();
    for (const std::size_t test : tests) {
        problem->tests.push_back(whole.problem->tests[test]);
        part.tests.push_back(whole.tests[test]);
    }
    part.problem = problem;
    return part;
}

/// Nothing if it cannot be built here, or does not end within the ceiling. A failure does not end the timing: the
/// solution must be in time on the later tests too.
std::optional<SolutionTime> time_on_every_test(Engine& engine, const PreparedProblem& prepared, const Source& source,
                                               std::size_t to_come, const std::stop_token& stop) {
    Build build;
    try {
        build = engine.build_submission(*prepared.problem, source, {.sources_to_come = to_come}, stop);
    } catch (const Error& error) {
        log::debug(fmt::format("{} does not count towards the time limit: {}", source.name, error.what()));
    }
    if (!build.program) return std::nullopt;
    std::stop_source cancel;
    const std::stop_callback forward(stop, [&] { cancel.request_stop(); });
    SolutionTime time;
    std::string fault;
    const auto listener = [&](const Progress& step) {
        const TestResult& test = *step.test;
        if (test.verdict == Verdict::JE && fault.empty()) fault = "on test " + test.name + ": " + test.message;
        if (test.verdict == Verdict::JE || test.verdict == Verdict::TLE) cancel.request_stop();
        time.slowest = std::max(time.slowest, test.cpu);
        time.crashes += test.failed() && test.verdict != Verdict::WA ? 1 : 0;
    };
    try {
        run_tests(engine.pool(), prepared, build.program, prepared.limits_for(build.program->family), {.all = true},
                  listener, cancel.get_token());
    } catch (const Interrupted&) {
        throw_if_stopped(stop);
    }
    if (!fault.empty()) throw ProblemFault("package_program_failed", fault);
    return cancel.stop_requested() ? std::nullopt : std::optional(time);
}

/// The limit in microseconds, a line break, and how it came about.
std::string time_solutions(Engine& engine, const PreparedProblem& prepared, const std::vector<TimedSolution>& solutions,
                           const ProgressListener& listener, const std::stop_token& stop) {
    const TimeLimitRule& rule = *prepared.problem->derived_time_limit;
    std::optional<Duration> slowest;
    std::string slowest_name;
    std::vector<std::string> untimed;
    bool pypy_used = false;
    bool cpython_is_slowest = false;
    for (std::size_t i = 0; i < solutions.size(); ++i) {
        if (listener) listener({Progress::Kind::Preparing, i, solutions.size()});
        const auto& [name, source, tests, for_pypy] = solutions[i];
        const PreparedProblem part = with_only(prepared, tests);
        std::optional<SolutionTime> time;
        if (for_pypy) time = time_on_every_test(engine, part, *for_pypy, solutions.size() - i, stop);
        bool by_pypy = time.has_value();
        // PyPy lacks some modules and needs more memory, and a run that it cuts short tells nothing.
        if (!time || time->crashes > 0) {
            const auto usual = time_on_every_test(engine, part, source, solutions.size() - i, stop);
            by_pypy = time && (!usual || usual->crashes >= time->crashes);
            if (!by_pypy) time = usual;
        }
        pypy_used = pypy_used || by_pypy;
        if (!time) untimed.push_back(name);
        if (!time || time->slowest <= slowest) continue;
        slowest = time->slowest;
        slowest_name = name;
        cpython_is_slowest = !for_pypy && runs_on_cpython(engine, source);
    }
    if (!slowest) {
        throw ProblemFault(
            "no_time_limit",
            "the problem states no time limit, and has no accepted solution that runs here to derive one from; "
            "give a time limit (--time)");
    }
    const double steps = std::max(1.0, std::ceil(*slowest * rule.factor / rule.resolution));
    const Duration limit = static_cast<std::int64_t>(steps) * rule.resolution;
    std::string text =
        fmt::format("{}\nthe problem states no time limit; {} is {:g} times the {} of {}, rounded up", limit.count(),
                    format_duration(limit), rule.factor, format_duration(*slowest), slowest_name);
    if (pypy_used) text += "; Python was timed with PyPy, as in most contests";
    if (cpython_is_slowest)
        text += "; it ran on CPython, and most contests use the faster PyPy: install pypy3, or give --time";
    if (!untimed.empty()) {
        text += fmt::format("; not counted, as not building here or running over {}: {}",
                            format_duration(prepared.limits.cpu), shorten(join(untimed, ", "), 200));
    }
    return text;
}

}  // namespace

bool runs_on_cpython(const Engine& engine, const Source& source) {
    try {
        return engine.languages().language_of(source).family == "python3";
    } catch (const InputError&) {
        return false;
    }
}

std::optional<Source> under_pypy(Engine& engine, Source source, const std::stop_token& stop) {
    if (!runs_on_cpython(engine, source)) return std::nullopt;
    source.language = "pypy3";
    if (!engine.compiler().status_of(engine.languages().by_id(source.language), stop).works) return std::nullopt;
    return source;
}

void derive_time_limit(Engine& engine, PreparedProblem& prepared, const ProgressListener& listener,
                       const std::stop_token& stop) {
    const std::vector<TimedSolution> solutions = solutions_to_time(engine, *prepared.problem, stop);
    Hasher key("time limit 2");
    key.add("problem", prepared.digest);
    for (const TimedSolution& solution : solutions)
        key.add(solution.name, digest_of(solution.source)).add_number("pypy", solution.for_pypy ? 1 : 0);
    const auto entry = engine.cache().obtain("time-limit-" + key.hex(), stop, [&](const fs::path& folder) {
        write_file(folder / "limit", time_solutions(engine, prepared, solutions, listener, stop));
    });
    const std::string text = try_read_file(entry->path() / "limit").value_or("");
    prepared.limits.cpu = Duration(std::stoll(text));
    prepared.warnings.push_back(text.substr(text.find('\n') + 1));
}

}  // namespace grader
