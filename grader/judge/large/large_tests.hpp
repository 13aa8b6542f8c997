#pragma once

#include "grader/judge/engine.hpp"

namespace grader {

/// For Problem::grows_tests: puts in `prepared` a problem that has, after its own tests, those grown inputs on which no
/// correct solution should fail, and lacks those that its reference misreads. This is cached. A warning says what the
/// tests are worth.
void add_large_tests(Engine& engine, PreparedProblem& prepared, const std::stop_token& stop);

}  // namespace grader
