#pragma once

#include <atomic>

#include "grader/judge/large/input_grower.hpp"

namespace grader {

/// Decides which inputs are fair tests of a problem whose validator is looser than its statement. Validators miss
/// promises such as "the answer exists" or "it fits in 32 bits". Thread-safe.
class Answering {
public:
    /// Compiles. `prepared` must outlive it.
    Answering(Engine& engine, const PreparedProblem& prepared, const std::stop_token& stop);

    /// Nothing unless every correct solution agrees on it, in good time.
    std::optional<std::string> answer_to(const GrownInput& grown, const std::stop_token& stop);

    /// Whether the reference is the only correct solution.
    [[nodiscard]] bool is_unconfirmed() const { return programs_.size() == 1; }

    /// Whether an input was refused for a timeout while other programs kept the machine busy.
    [[nodiscard]] bool was_hindered() const { return hindered_; }

private:
    [[nodiscard]] Limits limits_of(const Program& program, int share) const;

    /// The caller holds a slot. `last` is the last run that was timed.
    std::optional<std::string> try_to_answer(const GrownInput& grown, RunResult& last,
                                             const std::stop_token& stop) const;
    [[nodiscard]] bool trips_checks(int input, const std::stop_token& stop) const;

    Engine& engine_;
    const PreparedProblem& prepared_;
    std::vector<std::shared_ptr<const Program>> programs_;  ///< The reference comes first.
    /// The reference, built to stop at an overflow or a bad index. Null if it has none, or stops on the given tests
    /// too.
    std::shared_ptr<const Program> checked_;
    bool has_wide_answers_ = false;
    std::atomic<bool> hindered_ = false;
};

/// The names of the tests that the reference answered without seeing an empty line that stands for an empty text, as
/// one does that reads words. Its answer is then to another input.
Words misread_tests(Engine& engine, const PreparedProblem& prepared, const std::stop_token& stop);

}  // namespace grader
