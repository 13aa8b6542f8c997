#pragma once

#include "grader/model/batch.hpp"
#include "grader/model/report.hpp"

/// The one place that hides secret tests.
namespace grader {

enum class Audience {
    Operator,     ///< Sees everything.
    Participant,  ///< Of a secret test, sees the verdict and what the problem addresses to contestants.
};

Report as_seen_by(Report report, Audience audience);
SkippedFile as_seen_by(SkippedFile file, Audience audience);

}  // namespace grader
