#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "grader/check/checker.hpp"
#include "grader/check/interaction.hpp"
#include "grader/model/problem.hpp"
#include "grader/model/report.hpp"
#include "grader/run/runner.hpp"
#include "grader/sandbox/pool.hpp"

namespace grader {

/// A problem's programs that decide whether output is right, in the order of Problem::checkers.
struct CheckingPrograms {
    std::vector<std::shared_ptr<const Program>> checkers;
    std::shared_ptr<const Program> interactor;
};

/// The scratch space that the largest set of TestCase::files takes.
std::uint64_t room_for_test_files(const Problem& problem);

/// The verdict of a run that did not succeed, and why.
Decision decision_on_failed_run(const RunResult& run, const RunLimits& limits, const Program& program);

/// Runs one submission on test after test and checks each run, whatever the kind of problem. For one thread at a time;
/// the caller holds a slot. `problem` must outlive it.
class TestRunner {
public:
    struct Outcome {
        TestResult result;  ///< With `detail` if it failed. A failing checker or interactor gives JE.
        RunResult run;      ///< The submission's last run.
        Fd output;          ///< What it printed; empty for an interactive problem.
    };

    TestRunner(Pool& pool, const Problem& problem, CheckingPrograms checking, std::shared_ptr<const Program> submission,
               const Limits& limits);
    ~TestRunner();

    /// `input` and `answer` are readable files of clean data, which no program gets to hold; `test` gives the rest.
    Outcome run(const TestCase& test, int input, int answer, const std::stop_token& stop);

    /// RunLimits::overtime for the runs to come, unless they talk to an interactor, which would act on them meanwhile.
    void set_overtime(bool overtime) { submission_.set_overtime(overtime && !interactor_); }

    /// Names the test that will follow the next run() if that one passes. Where the problem and the sizes allow, the
    /// box then goes straight on to it while the output is being compared.
    void look_ahead_to(const TestCase& test, Fd input);

    /// Whether that test has started. The caller keeps its slot until it has called run() for it.
    [[nodiscard]] bool is_ahead() const { return ahead_.test != nullptr; }

private:
    struct TestAndFile {
        const TestCase* test = nullptr;
        Fd file;
    };

    Runner::Output run_submission(const TestCase& test, int input, int answer, const std::stop_token& stop);
    void abandon_run_ahead();
    Decision run_pass(const TestCase& test, int input, int answer, bool first_pass, Outcome& outcome,
                      const std::stop_token& stop);
    Decision interact(const TestCase& test, int input, int answer, bool first_pass, Outcome& outcome,
                      const std::stop_token& stop);
    [[nodiscard]] Decision decision_on_failure(const RunResult& run) const;

    const Problem& problem_;
    Limits limits_;
    Runner submission_;
    OutputCheck output_check_;
    std::optional<Checker> interactor_;
    std::optional<Interaction> interaction_;
    bool may_run_ahead_;
    TestAndFile upcoming_;  ///< With its input.
    TestAndFile ahead_;     ///< With its output.
};

}  // namespace grader
