#pragma once

#include "grader/explain/explain.hpp"
#include "grader/model/progress.hpp"
#include "grader/store/records.hpp"

namespace grader {

/// A step as the event streams show it.
JobEvent event_of(const Progress& progress);
JobEvent event_of(const ExplainProgress& progress);

}  // namespace grader
