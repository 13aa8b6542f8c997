#pragma once

#include "grader/judge/engine.hpp"

namespace grader {

/// Fills in the `tests`, `storage` and warnings of a problem whose digest is known. Inputs and answers that are
/// generated, computed or cleaned come from one cache entry; the rest are used where they are.
void prepare_test_data(Engine& engine, PreparedProblem& prepared, const ProgressListener& listener,
                       const std::stop_token& stop);

}  // namespace grader
