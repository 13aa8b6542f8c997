#pragma once

#include "grader/judge/engine.hpp"
#include "grader/service/judge_service.hpp"

namespace grader {

/// Where every job meets the engine. Throws InputError, scoped to the submission or the problem, if it cannot be
/// judged, and Interrupted. The report does not have the job's labels yet. A Run job has no `problem`.
JobResult run_job(Engine& engine, const std::shared_ptr<const Problem>& problem, const Job& job,
                  const Scheduling& scheduling, const EventListener& listener, const std::stop_token& stop);

}  // namespace grader
