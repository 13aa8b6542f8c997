#pragma once

#include <optional>

#include "grader/check/validation.hpp"
#include "grader/explain/harness.hpp"
#include "grader/explain/warm_runs.hpp"

namespace grader::explaining {

/// A submission's run on one input.
struct Execution {
    TestRunner::Outcome outcome;
    Fd answer;

    [[nodiscard]] Verdict verdict() const { return outcome.result.verdict; }
    [[nodiscard]] std::size_t answer_hash() const {
        return std::hash<std::string>()(read_start(answer.get(), 4 * KiB));
    }
};

/// An input on which the submission has just failed under its real limits.
struct Failure {
    std::string input;
    std::size_t test = 0;  ///< The stored test whose arguments and rules apply.
    std::string origin;
    bool validated = false;
    Execution seen;
};

/// Runs the validators, the reference and the submission, each in a box opened on first use. For one thread at a time;
/// it takes its own slots. A `test` is the stored test whose arguments and rules apply.
class Tester {
public:
    /// The reference gets its own limits, or `reference_time` if that is less.
    Tester(Pool& pool, const Harness& harness, const Limits& limits, Duration reference_time = Duration::max());

    /// Lets run() take a pass from a warm JVM, unless it runs alone. A failure and its answer are always fresh.
    void allow_warm_runs();

    /// Nothing if the input is invalid, or the reference or the checker fails on it. With `alone`, no other run
    /// disturbs the timing.
    std::optional<Execution> run(std::size_t test, std::string_view input, const std::stop_token& stop,
                                 bool alone = false);

    /// The reference's answer, without running the submission. Nothing if the input is invalid or the reference fails.
    std::optional<std::string> solve(std::size_t test, std::string_view input, const std::stop_token& stop);

    Execution run_stored(std::size_t test, const std::stop_token& stop);

    /// Nothing if the input is valid.
    std::optional<std::string> validation_error(std::size_t test, std::string_view input, const std::stop_token& stop);

    /// Why the reference could not stand in for a stored test's answer. Being slow is no fault.
    std::optional<std::string> fault_of_reference(std::size_t test, const std::stop_token& stop);

private:
    std::optional<std::string> run_validators(const TestCase& test, int input, const std::stop_token& stop);
    Fd answer_to(const TestCase& test, int input, const std::stop_token& stop);
    bool checker_refuses_reference(const TestCase& test, int input, int answer, const std::stop_token& stop);
    TestRunner& submission_runner();
    TestRunner& reference_runner();

    Pool& pool_;
    const Harness& harness_;
    Limits limits_;
    Limits reference_limits_;
    std::optional<WarmRuns> warm_;
    std::optional<InputValidation> validation_;
    std::optional<Runner> user_validator_;
    std::optional<Runner> reference_;
    std::optional<TestRunner> reference_runner_;
    std::optional<TestRunner> submission_runner_;
};

/// One for each of the pool's slots, with warm runs allowed.
std::vector<std::unique_ptr<Tester>> make_testers(Pool& pool, const Harness& harness, const Limits& limits,
                                                  Duration reference_time = Duration::max());

}  // namespace grader::explaining
