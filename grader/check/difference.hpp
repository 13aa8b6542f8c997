#pragma once

#include <cstdint>
#include <string>

#include "grader/check/window.hpp"
#include "grader/model/problem.hpp"

namespace grader {

/// The first place where an output departs from its answer.
struct Difference {
    /// The two tokens, or runs of white space, that differ. One is empty if its text has nothing there.
    Stretch expected;
    Stretch output;
    std::uint64_t line = 1;  ///< In the output or, if that has ended, in the answer.
    std::string message;     ///< One printable line, as in "line 1: expected 8, got -1".
    std::uint64_t same = 0;  ///< How many bytes the two start with alike.
};

/// How many bytes two stretches have in common at their starts.
std::uint64_t common_length(Window& left, Stretch in_left, Window& right, Stretch in_right, bool fold_case);

/// Locates and words a mismatch between two tokens or, with `space`, two runs of white space.
Difference describe_difference(Window& answer, Stretch expected, Window& output, Stretch got, bool space,
                               const Comparison& rules);

}  // namespace grader
