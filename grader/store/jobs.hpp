#pragma once

#include "grader/store/database.hpp"

/// The steps on a job's rows that several of the store's transactions share.
namespace grader::jobs {

/// What summary_from() reads, from the table `jobs`.
inline const std::string summary_columns =
    "id, kind, status, problem, problem_name, problem_digest, name, language, source_digest, batch, participant, path, "
    "attempt, worker_name, submitted_at, finished_at, verdict, score, max_score, passed, total, cpu_us, memory_bytes, "
    "received_at";

JobSummary summary_from(const sql::Row& row);
JobStatus status_from(const sql::Cell& cell);

/// A condition on the table `jobs`, whose values are appended to `arguments` and refer to the filter's.
std::string condition(const JobFilter& filter, sql::Arguments& arguments);

/// Adds a job's source, and its batch if that is new. The caller holds Lock::Intake, against pruning.
void add_source(Transaction& transaction, std::string_view id, const Source& source);
void add_file(Transaction& transaction, std::string_view id, std::int64_t number, const SourceFile& file);
void ensure_batch(Transaction& transaction, std::string_view batch);

/// What a request has no column for, as JSON.
std::string options_text(JobRequest request);

/// Options past this size, as a run's tests may be, are kept as a file of the job, so that its row stays narrow.
inline constexpr std::size_t max_options_in_row = 2 * KiB;
inline constexpr std::int64_t options_file_number = -1;

/// A request whose options are yet to be read. That is done outside the transaction, which must not fail over them.
struct StoredRequest {
    std::optional<JobRequest> request;  ///< Nothing if the job is unknown.
    std::string options;
};
StoredRequest load_request(Transaction& transaction, std::string_view id);
std::optional<JobRequest> decoded(StoredRequest stored);

/// Gives a report its job's id, worker, batch, participant and path.
void label(Report& report, const JobSummary& job);

/// The turn after that of every single job that waits.
inline const std::string last_turn =
    "(SELECT coalesce(max(turn), 0) + 1 FROM jobs WHERE status = 'queued' AND priority = 0)";

/// Makes the job done, with this report.
void complete(Transaction& transaction, const Report& report, std::string_view explanation);

/// Ends the attempt at a running job, whose row the caller has locked. An empty `failure` costs the job nothing.
void take_back(Transaction& transaction, std::string_view id, std::string_view failure, std::int64_t max_failures);

/// The workers whose heartbeat is recent.
std::vector<WorkerStatus> live_workers(Transaction& transaction);
bool can_claim(std::span<const WorkerStatus> workers, const std::string& language);

}  // namespace grader::jobs
