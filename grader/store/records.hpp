#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/instant.hpp"
#include "grader/model/job.hpp"

/// The plain values that go into the store and come out of it. An empty string stands for "none".
namespace grader {

enum class JobStatus { Queued, Running, Done, Cancelled };

/// As in JSON: "judge", "queued" and so on.
std::string_view to_string(JobKind kind);
std::string_view to_string(JobStatus status);
std::optional<JobKind> parse_job_kind(std::string_view text);
std::optional<JobStatus> parse_job_status(std::string_view text);

/// The most bytes in a problem id, batch id, participant, path or idempotency key that a job is queued with.
inline constexpr std::size_t max_label_bytes = 1024;

/// A problem as it was when a job was submitted, and where a worker can get it.
struct ProblemVersion {
    std::string digest;                ///< Empty if it is not known.
    std::string bundle;                ///< The key of a copy in the store.
    std::vector<std::string> folders;  ///< The daemon's problem path, percent-encoded, for workers on its machine.

    bool operator==(const ProblemVersion&) const = default;
};

/// A job as the queue holds it. Its batch's record is made if there is none.
struct JobRequest {
    Job job;
    std::string language;  ///< What a worker must offer to claim it; empty if any worker will do.
    ProblemVersion problem;
    std::optional<Instant> received_at;  ///< Of a participant's own work, also when it is judged again.
    bool from_participant = false;       ///< They sent this job themselves. It needs `received_at`.

    /// Higher goes first, so a single submission never waits behind a batch. Among equals, batches take turns and the
    /// older goes first. Participants come after the operator's single jobs, and take turns with one job each at a
    /// time.
    [[nodiscard]] int priority() const { return job.batch.empty() || from_participant ? 0 : -1; }

    bool operator==(const JobRequest&) const = default;
};

/// Past these, a job is not queued.
struct QueueLimits {
    std::size_t queued = 100'000;          ///< Of its priority or higher, so a batch never shuts out a single job.
    std::size_t unfinished_a_person = 10;  ///< This and the next count the jobs that one participant has sent.
    std::size_t a_person_a_minute = 20;
};

/// A time limit that was derived from a problem's solutions.
struct DerivedLimit {
    Duration cpu{};
    std::string warning;  ///< How it came about.
};

struct Receipt {
    std::string id;
    JobStatus status = JobStatus::Queued;
    std::optional<Instant> received_at;  ///< As in JobRequest.
};

/// One attempt at a job. Only the job's latest attempt can write to it.
struct Lease {
    std::string job;
    std::int64_t attempt = 0;  ///< From 1.
    std::string worker;        ///< WorkerInfo::id.

    bool operator==(const Lease&) const = default;
};

struct Claim {
    Lease lease;
    JobRequest request;
};

/// All that is known of a job without reading its report. A result that was recorded directly is a job that is done.
struct JobSummary {
    std::string id;
    JobKind kind = JobKind::Judge;
    JobStatus status = JobStatus::Queued;
    Report::ProblemInfo problem;        ///< Only the id until it is done.
    Report::SubmissionInfo submission;  ///< The language is the request's until it is done.
    std::string batch;
    std::string participant;
    std::string path;
    std::int64_t attempt = 0;
    std::string worker;  ///< The name of the one that runs or ran it.
    Instant submitted_at{};
    std::optional<Instant> finished_at;  ///< Present once it is done or cancelled.
    std::optional<Verdict> verdict;      ///< Present once it is done, and then the figures below are the report's.
    double score = 0;
    std::optional<double> max_score;
    std::size_t passed = 0;
    std::size_t total = 0;
    Duration cpu{};
    std::uint64_t memory = 0;
    std::optional<Instant> received_at;  ///< As in JobRequest.
};

struct StoredJob {
    JobSummary summary;
    std::string report;        ///< JSON; empty unless it is done.
    std::string explanation;   ///< What an explain job was finished with.
    bool unclaimable = false;  ///< It is queued, and no live worker offers its language.
    std::string run;           ///< What a Run job was finished with; empty if it was given up.
};

struct JobProgress {
    JobStatus status = JobStatus::Queued;
    std::int64_t attempt = 0;
    bool unclaimable = false;
    std::vector<JobEvent> events;
};

struct JobPage {
    std::vector<JobSummary> jobs;
    std::string next;  ///< The cursor of the next page; empty on the last.
};

struct JobCounts {
    std::uint64_t queued = 0;
    std::uint64_t running = 0;
    std::uint64_t done = 0;
    std::uint64_t cancelled = 0;
};

struct ResultCount {
    std::string verdict;
    std::string language;
    std::uint64_t count = 0;
};

struct BatchRecord {
    std::string id;
    std::string key;       ///< By which the same command finds it again.
    std::string name;      ///< For people.
    std::string manifest;  ///< The batch's own JSON; the store never reads it.
    Instant created_at{};
    bool online = false;        ///< It is an assignment that its participants submit to themselves.
    std::int64_t revision = 0;  ///< Grows with each change to the record.
};

struct ParticipantToken {
    std::string participant;
    std::string digest;  ///< The token's SHA-256; empty to revoke it.
};

struct TokenHolder {
    std::string batch;
    std::string participant;
    std::int64_t revision = 0;  ///< Of the batch.
};

struct WorkerInfo {
    std::string id;    ///< New for each run of a process: new_id().
    std::string name;  ///< For people and reports.
    std::vector<std::string> languages;
    unsigned slots = 0;
    Duration lease = std::chrono::seconds(15);  ///< How long it and its claims last without a heartbeat.
    std::string isolation = "none";             ///< These two go into the report of a job that is given up on.
    std::string accounting = "process";
};

struct WorkerStatus {
    WorkerInfo info;
    Instant started_at{};
    Instant seen_at{};
    std::uint64_t running = 0;
};

struct QueueStatus {
    std::uint64_t queued = 0;
    std::uint64_t running = 0;
    std::map<std::string, std::uint64_t> unclaimable;  ///< Queued jobs that no live worker can run, by language.
    Duration longest_wait{};                           ///< Of the jobs still queued.
    Duration recent_wait{};                            ///< The mean over the queued among the last 100 that are done.
    std::vector<WorkerStatus> workers;                 ///< The live ones.
};

/// A reason to look at the store again.
struct StoreChange {
    enum class Kind {
        Queued,    ///< There may be a job to claim.
        Progress,  ///< `job` was claimed or has new events.
        Finished,  ///< `job` is done or cancelled.
        Unknown,   ///< Anything may have changed: the poll beneath the notifications.
    };

    Kind kind = Kind::Unknown;
    std::string job;
};

struct CopyCounts {
    std::uint64_t jobs = 0;
    std::uint64_t already_there = 0;  ///< Jobs that the target had from an earlier copy.
    std::uint64_t batches = 0;
};

}  // namespace grader
