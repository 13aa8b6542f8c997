#pragma once

#include "grader/verify/verification.hpp"

namespace grader {

/// Adds faults for inputs that a validator rejects, and for invalid examples that none does.
void verify_inputs(Engine& engine, const PreparedProblem& prepared, Verification& verification,
                   const std::stop_token& stop);

/// Adds faults for answers that the checkers reject, and for example outputs that they judge otherwise than declared.
void verify_answers(Engine& engine, const PreparedProblem& prepared, Verification& verification,
                    const std::stop_token& stop);

/// Gives the checkers empty and junk output on a few tests. Failing on it is a fault, since a contestant would get JE;
/// accepting it on them all is a warning.
void verify_checkers(Engine& engine, const PreparedProblem& prepared, Verification& verification,
                     const std::stop_token& stop);

}  // namespace grader
