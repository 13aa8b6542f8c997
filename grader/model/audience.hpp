#pragma once

#include "grader/model/batch.hpp"
#include "grader/model/explanation.hpp"

/// The one place that hides secret tests.
namespace grader {

enum class Audience {
    Operator,     ///< Sees everything.
    Participant,  ///< Of a secret test, sees the verdict and what the problem addresses to contestants.
    /// A participant who can submit again. Of a secret test they see nothing but the verdict that their program could
    /// choose, since it could spell out the test: no checker's message, time or memory, and scores in hundredths.
    LiveParticipant,
};

Report as_seen_by(Report report, Audience audience);

/// A score as a LiveParticipant sees it. It is rounded down, so that no partial score passes for the full one.
double coarse_score(double score);

/// Keeps the lines, and the counterexample if it is a sample or has been shrunk to the end from a larger input.
Explanation as_seen_by(Explanation explanation, Audience audience);
SkippedFile as_seen_by(SkippedFile file, Audience audience);

}  // namespace grader
