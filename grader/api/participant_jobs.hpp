#pragma once

#include "grader/api/router.hpp"
#include "grader/service/online_attempts.hpp"

/// What a participant may send, and what they see of their jobs.
namespace grader {

inline constexpr std::uint64_t max_participant_body_bytes = 1 * MiB;

/// The job that the caller may read: any for the operator. Another's is InputError("unknown_submission").
StoredJob require_own_job(const Request& request, const std::string& id);

/// The participant's own submissions, to the request's `problem` if it names one. Other filters are refused, since one
/// by time would tell when a job ended.
JobFilter own_jobs_filter(const Request& request);

/// Queues a participant's job, whose request has just been read to its end, under their name and their assignment's
/// rules.
Receipt enqueue_for_participant(const Request& request, Job job, const std::string& idempotency_key);

/// The participant's row alone, from these attempts of theirs.
Gradebook own_gradebook(const Request& request, std::span<const OnlineAttempt> attempts);

/// As summary_json() and submission_document(), with no more than the caller may see.
Json summary_for(const Request& request, const JobSummary& job);
std::string document_for(const Request& request, const StoredJob& job);

/// A participant's events of a job that has ended: "compile", its tests and "done". Told as they happen,
/// the tests would be timed.
std::vector<JobEvent> closing_events_for(const Request& request, const StoredJob& job);

}  // namespace grader
