#pragma once

#include <deque>

#include "grader/explain/harness.hpp"
#include "grader/mutate/variant_runner.hpp"
#include "grader/strengthen/strengthen.hpp"

namespace grader::strengthening {

/// An input with its answer, and how each mutated solution runs on it unchanged.
struct AnsweredInput {
    mutating::Example example;
    std::vector<mutating::VariantRun> originals;

    /// The statements that the first solution executes; 0 if they are not counted.
    [[nodiscard]] std::int64_t steps() const;
};

/// The programs that may be wrong: mutants of the accepted solutions, and then real submissions. Calls that overlap
/// have different `worker` numbers, each below the number of slots.
class WrongPrograms {
public:
    enum class Outcome { Passes, Fails, TooSlow, NotBuilt };

    /// Builds them. `harness` must outlive it.
    WrongPrograms(Engine& engine, const explaining::Harness& harness, const StrengthenOptions& options,
                  Strengthening& result, const std::stop_token& stop);
    ~WrongPrograms();

    [[nodiscard]] std::size_t size() const { return programs_.size(); }
    [[nodiscard]] bool is_mutant(std::size_t index) const { return programs_[index].mutation != nullptr; }
    [[nodiscard]] Strengthening::WrongProgram description(std::size_t index) const;

    /// Runs the accepted solutions on an example.
    AnsweredInput with_originals(mutating::Example example, std::size_t worker, const std::stop_token& stop);

    /// The first accepted solution that gets it wrong, if any.
    [[nodiscard]] std::optional<Strengthening::Disagreement> disagreement_on(const AnsweredInput& input) const;

    /// A mutant is too slow at a hundred times its original's work, since waiting out each limit would take too long.
    Outcome run(std::size_t index, const AnsweredInput& input, std::size_t worker, const std::stop_token& stop);

private:
    struct Solution;
    struct Entry {
        std::size_t solution = 0;
        const mutating::Mutation* mutation = nullptr;
        std::string path;
        std::shared_ptr<const Program> submission;
    };
    struct OpenRunner {
        const Program* program = nullptr;
        std::optional<TestRunner> runner;
    };

    void add_solution(const std::string& name, const Source& source, Strengthening& result,
                      const std::stop_token& stop);
    void add_submissions(const StrengthenOptions& options, Strengthening& result, const std::stop_token& stop);

    Engine& engine_;
    const explaining::Harness& harness_;
    LimitOverrides limits_;
    std::vector<std::unique_ptr<Solution>> solutions_;
    std::vector<Entry> programs_;
    std::deque<OpenRunner> runners_;  ///< By worker.
};

}  // namespace grader::strengthening
