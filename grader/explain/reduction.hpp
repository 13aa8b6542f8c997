#pragma once

#include "grader/explain/failure.hpp"
#include "grader/explain/shrinker.hpp"

namespace grader::explaining {

/// Runs a stored test that failed again. Nothing if it now passes, several times over.
std::optional<Failure> repeat_stored_failure(Pool& pool, const Subject& subject, std::size_t test,
                                             const std::stop_token& stop);

/// Moves to the smallest stored test that fails in the same way, among those that `report` does not show to pass.
void move_to_smallest_stored(Failure& failure, Pool& pool, const Subject& subject, const Report& report,
                             Duration budget, const std::stop_token& stop);

struct Reduction {
    std::size_t tries = 0;
    bool minimal = false;
    std::string note;
};

/// Replaces a failure by a simpler one of the same kind, for a subject with a reference. It sets `validated` and
/// `patience` in the options.
Reduction reduce_failure(Failure& failure, Pool& pool, const Subject& subject, ShrinkOptions options, Duration budget,
                         const std::stop_token& stop);

}  // namespace grader::explaining
