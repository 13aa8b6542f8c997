#pragma once

#include "grader/batch/run_batch.hpp"

namespace grader {

/// Fills Gradebook::explanations for each attempt that counts and failed a test, one at a time, since each uses all the
/// slots. An attempt that cannot be explained gets a warning. Fixes are withheld.
void explain_batch(JudgeService& service, Gradebook& book, const SourceReader& read, Duration budget,
                   const BatchListener& listener);

}  // namespace grader
