#pragma once

#include "grader/explain/explain.hpp"

namespace grader {

struct StrengthenOptions {
    /// Its budget is for all the work but compiling. With `ignore_tests`, only the samples count as existing tests.
    ExplainOptions search;
    std::vector<std::pair<std::string, Source>> submissions;  ///< By path.
    std::function<void(std::string_view stage)> on_progress;
};

/// The tests that a problem lacks, and what they catch.
struct Strengthening {
    static constexpr std::size_t most_tests = 40;

    /// A mutant, or a submission that the existing tests accept.
    struct WrongProgram {
        std::string file;
        std::size_t line = 0;  ///< 0 for a submission.
        std::string before;
        std::string after;

        [[nodiscard]] std::string label() const;
    };

    struct Test {
        std::string name;
        std::string reason;
        std::string input;
        std::string answer;
        std::vector<std::size_t> kills;  ///< Indexes into `caught`.
        std::string saved_as;
    };

    /// An input on which an accepted solution does not give the reference's answer.
    struct Disagreement {
        std::string solution;
        std::string input;
        std::string expected;
        std::string output;
    };

    std::string problem;
    std::uint64_t seed = 0;
    bool validated = false;
    std::size_t existing_tests = 0;
    std::size_t inputs_tried = 0;
    std::size_t mutants_killed = 0;  ///< By the existing tests.
    std::size_t submissions_accepted = 0;
    std::vector<Test> tests;
    std::vector<WrongProgram> caught;     ///< By the new tests.
    std::vector<WrongProgram> survivors;  ///< Mutants that no test tells from their original, in the order of lines.
    std::vector<Disagreement> disagreements;
    std::vector<SourceFile> sources;  ///< That were mutated, as UTF-8.
    std::vector<std::string> notes;
};

/// Finds wrong programs that the problem's tests accept, and a few small tests that reject them. Changes no file.
/// Throws InputError if the problem has no reference that can answer new inputs.
Strengthening strengthen(Engine& engine, const std::shared_ptr<const Problem>& problem,
                         const StrengthenOptions& options, const std::stop_token& stop);

}  // namespace grader
