#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/judge/engine.hpp"

namespace grader {

/// One solution's CPU time on one test, beside the limit for its language.
struct Timing {
    std::string solution;
    std::string test;
    Duration cpu{};
    Duration limit{};
    bool stopped = false;  ///< It had not finished by then.

    [[nodiscard]] double share_of_limit() const { return std::chrono::duration<double>(cpu) / limit; }
};

struct VerifiedSolution {
    std::string name;
    std::string declared;
    Report report;
    bool ok = false;
};

/// A solution that cannot be built on this host, and so is neither right nor wrong.
struct UntriedSolution {
    std::string name;
    std::string reason;
};

/// All that was found out about one problem. docs/schemas/verification.schema.json describes it as JSON.
struct Verification {
    std::string id;
    std::string name;
    std::size_t tests = 0;
    std::size_t valid_inputs = 0;
    std::optional<Duration> time_limit;
    std::vector<VerifiedSolution> solutions;
    std::vector<UntriedSolution> untried;
    std::optional<Timing> slowest_in_time;  ///< Of the runs that must not time out, the nearest to its limit.
    std::optional<Timing> fastest_timeout;  ///< Of the solutions that must time out, the nearest to passing.
    std::vector<std::string> faults;
    std::vector<std::string> warnings;
    std::shared_ptr<const PreparedProblem> prepared;  ///< Null if that failed.

    [[nodiscard]] bool ok() const { return faults.empty(); }
};

struct VerifyOptions {
    bool all = false;  ///< Run every solution on every test, even where fewer would do.
    LimitOverrides limits;
    /// May be empty; called from any thread with a stage such as "judging solutions".
    std::function<void(std::string_view stage, std::size_t done, std::size_t total)> on_progress;
};

/// What is wrong with the problem becomes a fault. Throws Error only if the host fails, and Interrupted.
Verification verify_problem(Engine& engine, const std::shared_ptr<const Problem>& problem, const VerifyOptions& options,
                            const std::stop_token& stop);

}  // namespace grader
