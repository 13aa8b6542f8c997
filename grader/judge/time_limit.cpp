#include "grader/judge/time_limit.hpp"

#include <fmt/core.h>

#include <cmath>

#include "grader/base/files.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/log.hpp"
#include "grader/judge/test_run.hpp"

namespace grader {
namespace {

struct TimedSolution {
    std::string name;
    Source source;
    std::vector<std::size_t> tests;  ///< Empty for all.
};

std::vector<TimedSolution> solutions_to_time(const Problem& problem) {
    std::vector<TimedSolution> solutions;
    for (const Solution& solution : problem.solutions) {
        if (!solution.is_timed()) continue;
        try {
            solutions.push_back({solution.name, read_solution(problem, solution), solution.timed_tests});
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

/// Its slowest test; nothing if it cannot be built here, or does not end within the ceiling.
std::optional<Duration> slowest_test(Engine& engine, const PreparedProblem& prepared, const Source& source,
                                     std::size_t to_come, const std::stop_token& stop) {
    Build build;
    try {
        build = engine.build_submission(*prepared.problem, source, {.sources_to_come = to_come}, stop);
    } catch (const Error& error) {
        log::debug(fmt::format("{} does not count towards the time limit: {}", source.name, error.what()));
    }
    if (!build.program) return std::nullopt;
    Duration slowest{};
    const Limits limits = prepared.limits_for(build.program->family);
    for (const TestResult& test : run_tests(engine.pool(), prepared, build.program, limits, {}, {}, stop)) {
        if (test.verdict == Verdict::JE)
            throw Error("package_program_failed", "on test " + test.name + ": " + test.message);
        if (test.verdict == Verdict::TLE) return std::nullopt;
        slowest = std::max(slowest, test.cpu);
    }
    return slowest;
}

/// The limit in microseconds, a line break, and how it came about.
std::string time_solutions(Engine& engine, const PreparedProblem& prepared, const std::vector<TimedSolution>& solutions,
                           const ProgressListener& listener, const std::stop_token& stop) {
    const TimeLimitRule& rule = *prepared.problem->derived_time_limit;
    std::optional<Duration> slowest;
    std::string slowest_name;
    for (std::size_t i = 0; i < solutions.size(); ++i) {
        if (listener) listener({Progress::Kind::Preparing, i, solutions.size()});
        const std::optional<Duration> time = slowest_test(engine, with_only(prepared, solutions[i].tests),
                                                          solutions[i].source, solutions.size() - i, stop);
        if (time <= slowest) continue;
        slowest = time;
        slowest_name = solutions[i].name;
    }
    if (!slowest) {
        throw Error("no_time_limit",
                    "the problem states no time limit, and has no accepted solution that runs here to derive one from; "
                    "give a time limit (--time)");
    }
    const double steps = std::max(1.0, std::ceil(*slowest * rule.factor / rule.resolution));
    const Duration limit = static_cast<std::int64_t>(steps) * rule.resolution;
    return fmt::format("{}\nthe problem states no time limit; {} is {:g} times the {} of {}, rounded up", limit.count(),
                       format_duration(limit), rule.factor, format_duration(*slowest), slowest_name);
}

}  // namespace

void derive_time_limit(Engine& engine, PreparedProblem& prepared, const ProgressListener& listener,
                       const std::stop_token& stop) {
    const std::vector<TimedSolution> solutions = solutions_to_time(*prepared.problem);
    Hasher key("time limit 1");
    key.add("problem", prepared.digest);
    for (const TimedSolution& solution : solutions) key.add(solution.name, digest_of(solution.source));
    const auto entry = engine.cache().obtain("time-limit-" + key.hex(), stop, [&](const fs::path& folder) {
        write_file(folder / "limit", time_solutions(engine, prepared, solutions, listener, stop));
    });
    const std::string text = try_read_file(entry->path() / "limit").value_or("");
    prepared.limits.cpu = Duration(std::stoll(text));
    prepared.warnings.push_back(text.substr(text.find('\n') + 1));
}

}  // namespace grader
