#pragma once

#include "grader/judge/engine.hpp"

namespace grader {

/// Sets the time limit of a problem that states none, by its TimeLimitRule, and says so in a warning. The solutions are
/// timed once, and the limit is cached.
void derive_time_limit(Engine& engine, PreparedProblem& prepared, const ProgressListener& listener,
                       const std::stop_token& stop);

}  // namespace grader
