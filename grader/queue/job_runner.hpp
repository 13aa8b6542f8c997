#pragma once

#include "grader/judge/engine.hpp"
#include "grader/store/store.hpp"

namespace grader {

/// Does a claimed job, on its problem as it was submitted; if it is `alone`, on every slot. An error about the
/// submission or the problem, which no other attempt could mend, becomes a report with a refusal. Any other is thrown.
JobResult run_claimed_job(const JobRequest& request, bool alone, Engine& engine, Store& store,
                          const EventListener& listener, const std::stop_token& stop);

}  // namespace grader
