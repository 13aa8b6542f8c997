#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/explain/explain.hpp"

namespace grader::explaining {

/// A submission and a problem, with the programs that tell whether it fails on a new input.
struct Harness {
    std::shared_ptr<const PreparedProblem> prepared;
    std::shared_ptr<const Program> submission;
    const Language* language = nullptr;  ///< The submission's.
    Limits limits;                       ///< The submission's real ones.
    Duration start_up{};                 ///< The greater of the submission's and the reference's Language::start_up.

    std::shared_ptr<const Program> reference;  ///< Null if there is none that can answer new inputs.
    Limits reference_limits;
    std::string without_reference;  ///< Why, if so.

    std::shared_ptr<const Program> jvm_driver;  ///< Null unless searches can keep a warm JVM.

    std::vector<std::shared_ptr<const Program>> validators;  ///< The problem's, unless the user gave the next one.
    std::shared_ptr<const Program> user_validator;

    [[nodiscard]] const Problem& problem() const { return *prepared->problem; }
    [[nodiscard]] bool has_validator() const { return user_validator || !validators.empty(); }
    [[nodiscard]] bool is_interactive() const { return problem().interactor || problem().max_passes > 1; }

    /// The size of each stored input, and the tests' indexes from the smallest input up.
    std::vector<std::uint64_t> input_sizes;
    std::vector<std::size_t> by_size;

    [[nodiscard]] std::string stored_input(std::size_t test) const;

    /// A few stored inputs of all sizes, to learn their shape from.
    [[nodiscard]] std::vector<std::string> examples() const;
};

/// The programs that the user named, built. Throws InputError if one does not compile.
struct UserPrograms {
    std::shared_ptr<const Program> reference;
    std::shared_ptr<const Program> generator;
    std::shared_ptr<const Program> validator;

    static UserPrograms build(Engine& engine, const ExplainOptions& options, const std::stop_token& stop);
};

/// For a submission that compiles. It has no reference and no validators yet.
Harness make_harness(Engine& engine, const std::shared_ptr<const PreparedProblem>& prepared, const Source& submission,
                     const LimitOverrides& limits, const std::stop_token& stop);

/// Adds the reference and the validators, each only if it agrees with the smallest stored tests.
void add_oracles(Harness& harness, Engine& engine, const UserPrograms& user, std::vector<std::string>& notes,
                 const std::stop_token& stop);

}  // namespace grader::explaining
