#pragma once

#include <functional>

#include "grader/judge/engine.hpp"
#include "grader/store/store.hpp"

namespace grader {

struct JobOutcome {
    Report report;
    std::string explanation;  ///< JSON, for an explain job.
};

using EventSink = std::function<void(JobEvent)>;

/// Does a claimed job; if it is `alone`, on every slot. What no other attempt could mend, such as a problem that has
/// gone, is a report with JE. Any other failure is thrown, as is Interrupted.
JobOutcome run_job(const JobRequest& job, bool alone, Engine& engine, Store& store, const EventSink& events,
                   const std::stop_token& stop);

}  // namespace grader
