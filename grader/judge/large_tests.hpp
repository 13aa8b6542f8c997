#pragma once

#include "grader/judge/engine.hpp"

namespace grader {

/// An input near the validator's bounds.
struct GrownInput {
    std::string shape;  ///< As in "sorted".
    std::string text;
    std::string size;  ///< As in "N = 100000 of at most 100000"; empty if the input has no size to grow.
};

/// Different inputs that the problem's validator accepts, if that is written with testlib: see inverse/inverse.hpp.
std::vector<GrownInput> grow_inputs(Engine& engine, const PreparedProblem& prepared, const std::stop_token& stop);

/// For Problem::grows_tests: puts in `prepared` a problem that has, after its own tests, those grown inputs on which no
/// correct solution should fail. They are cached. A warning says what the tests are worth.
void add_large_tests(Engine& engine, PreparedProblem& prepared, const std::stop_token& stop);

}  // namespace grader
