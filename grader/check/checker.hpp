#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/check/difference.hpp"
#include "grader/model/problem.hpp"
#include "grader/model/verdict.hpp"
#include "grader/run/runner.hpp"

namespace grader {

/// What was decided about one run.
struct Decision {
    Verdict verdict = Verdict::AC;
    std::string message;
    std::optional<double> score;
    std::optional<double> score_multiplier;
    Fd next_input;                         ///< Set if the submission is to run again, on this.
    std::string team_message;              ///< What the checker wrote for the contestant's eyes.
    std::optional<Difference> difference;  ///< Set if the default comparison rejected the output.
};

/// A checker or an interactor in a box of its own, called by its protocol. For one thread at a time.
class Checker {
public:
    enum class Role { Checker, Interactor };

    /// `pool`, `problem` and `package` must outlive it.
    Checker(Pool& pool, const Problem& problem, const PackageProgram& package, std::shared_ptr<const Program> program,
            Role role);

    /// Gives it the files of one pass. The first pass of a test starts from an empty folder; later ones keep the
    /// feedback. `output` is -1 for an interactor.
    void stage(int input, int answer, int output, bool first_pass);

    /// After stage(): its command without descriptors, and the box to run that in.
    Command command(const TestCase& test);
    Box& box() { return runner_->box(); }

    /// What a finished run of that command says. JE, naming the program, if it broke its protocol.
    Decision decision(const RunResult& result);

    /// Runs a checker on the staged files.
    Decision check(const TestCase& test, int output, const std::stop_token& stop);

    /// What a testlib interactor wrote for the checker; empty in the Kattis protocol.
    Fd transcript();

    /// JE with "the checker NAME " before `fault`.
    [[nodiscard]] Decision failure(std::string_view fault, std::string_view words = {}) const;

private:
    Decision kattis_decision(const RunResult& result);
    Decision testlib_decision(const RunResult& result) const;
    std::optional<std::string> feedback(const char* file);

    Pool& pool_;
    const Problem& problem_;
    const PackageProgram& package_;
    std::shared_ptr<const Program> program_;
    Role role_;
    std::optional<Runner> runner_;
    std::uint64_t room_ = 0;
};

/// Decides whether an output is right: by all of a problem's checkers or, with none, by the default comparison.
class OutputCheck {
public:
    /// `programs` are in the order of Problem::checkers.
    OutputCheck(Pool& pool, const Problem& problem, const std::vector<std::shared_ptr<const Program>>& programs);

    /// All three are readable files.
    Decision check(const TestCase& test, int input, int answer, int output, bool first_pass,
                   const std::stop_token& stop);

private:
    std::vector<std::unique_ptr<Checker>> checkers_;
};

/// What a package's program said, fit for a message: trimmed, shortened and printable.
std::string as_message(std::string_view words);

/// `sentence`, followed by the telling end of a failed program's error output if there is any.
std::string with_last_words(std::string sentence, const RunResult& result);

}  // namespace grader
