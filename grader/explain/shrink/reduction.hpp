#pragma once

#include "grader/explain/shrink/shrinker.hpp"
#include "grader/explain/tester.hpp"

namespace grader::explaining {

/// Runs a stored test that failed again. Nothing if it now passes, several times over.
std::optional<Failure> repeat_stored_failure(Pool& pool, const Harness& harness, std::size_t test,
                                             const std::stop_token& stop);

/// Moves to the smallest stored test that has the same constraints and fails in the same way, among those that `report`
/// does not show to pass.
void move_to_smallest_stored(Failure& failure, Pool& pool, const Harness& harness, const Report& report,
                             Duration budget, const std::stop_token& stop);

struct Reduction {
    std::size_t tries = 0;
    bool minimal = false;
    std::string note;
};

/// Replaces a failure by a simpler one of the same kind, for a harness with a reference. It sets `validated` and
/// `max_misses` in the options.
Reduction reduce_failure(Failure& failure, Pool& pool, const Harness& harness, ShrinkOptions options, Duration budget,
                         const std::stop_token& stop);

}  // namespace grader::explaining
