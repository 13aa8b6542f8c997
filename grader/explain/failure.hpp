#pragma once

#include "grader/explain/examiner.hpp"

namespace grader::explaining {

/// An input on which the submission has just failed under its real limits.
struct Failure {
    std::string input;
    std::size_t test = 0;  ///< The stored test whose arguments and rules apply.
    std::string origin;
    bool validated = false;
    Examination seen;
};

}  // namespace grader::explaining
