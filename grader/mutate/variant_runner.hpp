#pragma once

#include "grader/judge/engine.hpp"
#include "grader/mutate/driver.hpp"
#include "grader/mutate/editable_source.hpp"
#include "grader/mutate/schema.hpp"

namespace grader::mutating {

/// An input with its right answer.
struct Example {
    std::string input;
    std::string answer;
    std::size_t test = 0;  ///< The stored test whose arguments and rules apply.
};

/// Builds and runs the variants of one program on one problem, all in the sandbox. Where it can, it runs them from a
/// schema. Otherwise it builds each by itself, as for a problem that is interactive or uses files. Takes its own slots.
class VariantRunner {
public:
    /// `original` is the build of `source`. All the arguments must outlive it.
    VariantRunner(Engine& engine, const PreparedProblem& problem, const EditableSource& source, const Program& original,
                  const Limits& limits);
    ~VariantRunner();

    /// Builds the schemata that these variants need. Call it while no run is going on.
    void prepare(std::span<const Variant> variants, const std::stop_token& stop);

    /// From now on every variant is built by itself.
    void do_without_schemata();
    [[nodiscard]] bool uses_schemata() const { return uses_schemata_; }

    /// Whether a mutation cannot share a build with the original's other variants.
    [[nodiscard]] bool needs_own_build(const Mutation& mutation) const;

    /// Only a run from a schema counts steps or has a profile. Calls that overlap have different `worker` numbers, each
    /// below the number of slots.
    VariantRun run(const Variant& variant, const Example& example, const RunCap& cap, std::size_t worker,
                   const std::stop_token& stop);

    /// Runs a variant as a judgement would: built by itself from edited_text(), under the real limits.
    VariantRun run_rebuilt(const Variant& variant, const Example& example, std::size_t worker,
                           const std::stop_token& stop);

private:
    struct BuiltSchema {
        Schema schema;
        std::shared_ptr<const Program> program;  ///< Null if it did not compile.
    };
    struct Worker;

    void build_schema(std::span<const Sites::Choice> choices, int splits, const std::stop_token& stop);
    void select(const Variant& variant, Worker& worker) const;
    VariantRun run_alone(const Variant& variant, const Example& example, const Limits& limits, Worker& worker,
                         const std::stop_token& stop);
    bool is_right(const Example& example, const std::string& output, Worker& worker, const std::stop_token& stop);

    Engine& engine_;
    const PreparedProblem& problem_;
    const EditableSource& source_;
    const Program& original_;
    Limits limits_;
    Sites sites_;
    bool uses_schemata_;
    std::vector<std::unique_ptr<BuiltSchema>> schemata_;
    std::vector<Worker> workers_;
};

}  // namespace grader::mutating
