#pragma once

#include "grader/model/batch.hpp"
#include "grader/model/explanation.hpp"

/// The one place that hides secret tests.
namespace grader {

enum class Audience {
    Operator,     ///< Sees everything.
    Participant,  ///< Of a secret test, sees the verdict and what the problem addresses to contestants.
};

Report as_seen_by(Report report, Audience audience);

/// Keeps the lines, and the counterexample if it is a sample or has been shrunk to the end from a larger input.
Explanation as_seen_by(Explanation explanation, Audience audience);
SkippedFile as_seen_by(SkippedFile file, Audience audience);

}  // namespace grader
