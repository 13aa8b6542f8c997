#pragma once

#include "grader/explain/tester.hpp"
#include "grader/mutate/variant_runner.hpp"

namespace grader::explaining {

struct SearchPlan {
    std::uint64_t seed = 0;
    Duration budget{};
    std::shared_ptr<const Program> user_generator;  ///< In place of the problem's.
    bool mutate_stored = true;
    std::function<void(std::size_t tried)> on_progress;
    std::uint64_t largest_collected = 8 * KiB;  ///< For make_new_inputs.
};

struct SearchResult {
    SearchSummary summary;
    std::optional<Failure> failure;
    std::vector<std::string> examples;  ///< Some of the generated inputs.
    std::vector<std::string> notes;
};

/// Tries generated and mutated inputs, for a harness with a reference. A seed gives one sequence of inputs at any
/// number of slots, and the result is the first of them that fails.
SearchResult search_for_failure(Engine& engine, const Harness& harness, const SearchPlan& plan,
                                const std::stop_token& stop);

/// Up to `count` different small inputs that are none of the stored tests, with the reference's answers. They come as
/// the search's do, and also from mutating `failure`.
std::vector<mutating::Example> make_new_inputs(Engine& engine, const Harness& harness, const SearchPlan& plan,
                                               const Failure& failure, std::size_t count, const std::stop_token& stop);

}  // namespace grader::explaining
