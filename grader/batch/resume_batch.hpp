#pragma once

#include "grader/batch/run_batch.hpp"
#include "grader/store/store.hpp"

namespace grader {

/// Queues again, from their stored sources, a batch's submissions that were cancelled, ended in a judge error or whose
/// problem has changed; with `again`, all. Throws InputError("cannot_resume") before any change if the store lacks one.
void resume_batch(JudgeService& service, Store& store, const std::string& id, bool again, const std::stop_token& stop);

}  // namespace grader
