#pragma once

#include <functional>
#include <memory>
#include <span>
#include <thread>

#include "grader/base/error.hpp"
#include "grader/store/filter.hpp"
#include "grader/store/records.hpp"

namespace grader {

class Database;

/// The database cannot be reached or stays locked (code "store_unavailable"). The next call tries again by itself.
/// A write that ends so may or may not have happened.
class StoreUnavailable : public Error {
public:
    explicit StoreUnavailable(const std::string& message) : Error("store_unavailable", message) {}
};

/// Code "queue_full".
class QueueFull : public Error {
public:
    explicit QueueFull(const std::string& message) : Error("queue_full", message) {}
};

/// Code "rate_limited". A participant has sent too much.
class RateLimited : public InputError {
public:
    RateLimited(const std::string& message, std::chrono::seconds wait)
        : InputError("rate_limited", message), wait_(wait) {}

    [[nodiscard]] std::chrono::seconds wait() const { return wait_; }

private:
    std::chrono::seconds wait_;
};

struct StoreSettings {
    bool create = true;                           ///< Otherwise a missing store is InputError("store_not_found").
    std::int64_t max_failures = 5;                ///< A job ends as JE once this many attempts were lost or failed.
    Duration timeout = std::chrono::seconds(10);  ///< How long a call waits for a lock or a connection.
    std::uint64_t checked_bytes = 64 * MiB;       ///< An SQLite file up to this size is searched for damage on opening.

    /// Closing leaves a short SQLite log beside the file rather than wait for the disk to take it in.
    bool leave_log = false;
};

/// True for a postgresql:// or postgres:// URL; anything else is the path of an SQLite file.
bool is_postgres_url(std::string_view location);

/// The queue and the record, on SQLite or PostgreSQL. Safe for concurrent threads and processes. Every call blocks, is
/// one transaction unless it says otherwise, and throws StoreUnavailable, Error("store_damaged") or
/// Error("store_failed"). No message holds a password.
class Store {
public:
    /// `location` is a path, a URL, or empty for the default. Makes or migrates the schema. A store that is newer
    /// (InputError "store_too_new") or is no sound store (InputError "store_damaged") is left untouched.
    explicit Store(const std::string& location, const StoreSettings& settings = {});
    ~Store();

    /// The location without its password.
    [[nodiscard]] const std::string& name() const;

    /// True on PostgreSQL, where workers may be on other machines and so need bundles.
    [[nodiscard]] bool networked() const;

    /// Throws unless the database takes a write. After a write has failed, it has to take one of a submission's size.
    void check_writable();

    // Results.

    /// Keeps a result that was judged without the queue, under the report's id, batch, participant and path. It
    /// survives a crash of the process; a power cut may lose the last few. A known id changes nothing.
    void record(const Report& report, const Source& source);

    std::optional<StoredJob> find(std::string_view id);

    /// A result that was recorded directly has the default options.
    std::optional<JobRequest> request_of(std::string_view id);

    /// Turns each bare id that no job has, such as "7001", into the "boj/7001" that some have. Throws
    /// InputError("unknown_problem") if several fit.
    JobFilter with_full_ids(JobFilter filter);

    /// Newest first, from the start or from a page's `next`. Throws InputError("bad_cursor").
    JobPage list(const JobFilter& filter, std::string_view cursor, std::size_t limit);
    JobCounts count(const JobFilter& filter);

    /// Of the Judge jobs that are done, by verdict and language. It reads every job. Participants' own are left out,
    /// since their counts would show through a frozen scoreboard.
    std::vector<ResultCount> count_results();

    /// The reports of the jobs that are done, oldest first, each as JSON on one line. It reads a few dozen a
    /// transaction: flat memory, and a slow reader holds nothing up.
    void for_each_report(const JobFilter& filter, const std::function<void(const std::string& json)>& visit);

    // The queue.

    /// Returns once the job is on disk. Throws QueueFull or RateLimited past `limits`, and Error("bundle_missing") if
    /// it names a bundle that is not stored. The caller keeps its labels within max_label_bytes.
    Receipt enqueue(const JobRequest& request, std::string_view idempotency_key = {}, const QueueLimits& limits = {});

    /// Of the job that was queued under this key.
    std::optional<Receipt> find_receipt(std::string_view idempotency_key);

    /// The next job in one of the worker's languages, if any, leased to it. It does not wait.
    std::optional<Claim> claim(const WorkerInfo& worker);

    /// Each of these three returns false, and changes nothing, if the lease is no longer the job's: it was cancelled
    /// or given to another. finish() is durable and may be repeated after StoreUnavailable; it gives the report the
    /// job's id, batch, participant and path and the worker's name.
    bool add_events(const Lease& lease, std::span<const JobEvent> events);
    bool finish(const Lease& lease, Report report, std::string_view explanation = {});

    /// Queues the job again. With a `failure` in words, the attempt counts towards max_failures.
    bool release(const Lease& lease, std::string_view failure = {});

    /// Cancels a job that is queued or running. The job's status after that; nothing if it is unknown.
    std::optional<JobStatus> cancel(std::string_view id);
    std::uint64_t cancel_batch(std::string_view batch);

    /// The running attempt's events: past the first `seen` if it is still `attempt`, else all. Events are dropped when
    /// an attempt ends, since the report then tells the same. Nothing if the job is unknown.
    std::optional<JobProgress> progress(std::string_view id, std::int64_t attempt = 0, std::size_t seen = 0);

    /// Tells `listener` of one job's changes by any process, or of newly queued jobs if `job` is empty, and of Unknown
    /// at least once a second, until the result is destroyed; that must be before the store is. It is called from any
    /// thread, must be quick and must not call the store. This outlasts a lost connection.
    [[nodiscard]] std::shared_ptr<void> watch(const std::string& job, std::function<void(StoreChange::Kind)> listener);

    // Workers.

    /// Announces the worker and renews it and the leases in `held`; returns those of them that it has lost. Call it
    /// before the first claim, and then about three times a lease.
    std::vector<Lease> heartbeat(const WorkerInfo& worker, std::span<const Lease> held);

    /// Forgets a worker that is stopping, and queues its jobs again at no cost to them.
    void retire(std::string_view worker);

    /// Takes back the jobs whose lease has run out, and at once those of dead processes on this machine; each is queued
    /// again or ends as JE. Returns how many. Every daemon and worker calls it at start and then every second or so.
    std::size_t recover();

    QueueStatus queue_status();

    // Batches.

    /// The batch with this key, made with a new id if there is none. An empty key always makes one.
    BatchRecord open_batch(std::string_view key, std::string_view name);

    /// Sets a batch's name and manifest, and makes it if need be.
    void save_batch(std::string_view id, std::string_view name, std::string_view manifest);
    std::optional<BatchRecord> find_batch(std::string_view id);

    /// Has `change` edit a batch's name, manifest and `online`, with no other change in between, and sets the tokens
    /// that it returns. It may be called again, and must not call the store. False if the batch is unknown.
    bool update_batch(std::string_view id, const std::function<std::vector<ParticipantToken>(BatchRecord&)>& change);

    /// False if it is unknown or has any job but runs.
    bool delete_empty_batch(std::string_view id);

    std::optional<TokenHolder> find_token(std::string_view digest);

    /// The participants whose token works.
    std::vector<std::string> token_holders(std::string_view batch);

    /// Newest first and without manifests, after the batch with the id `after` if that is given.
    std::vector<BatchRecord> list_batches(std::size_t limit, std::string_view after = {}, bool only_online = false);

    /// Takes results out of their batch's current ones, as when their files are gone. They stay in the history.
    void withdraw(std::span<const std::string> ids);

    // Problem bundles: files of any size by key, moved in pieces. They appear whole or not at all.

    bool has_bundle(std::string_view key);
    void put_bundle(std::string_view key, int file);

    /// Appends it to `file`; false if there is none. Throws Error("store_damaged") if its SHA-256 has changed.
    bool read_bundle(std::string_view key, int file);

    // Derived time limits, by problem digest. The first that is offered holds for every worker.

    std::optional<DerivedLimit> find_time_limit(std::string_view problem);
    DerivedLimit agree_on_time_limit(std::string_view problem, const DerivedLimit& offer);

    // Upkeep, in many short transactions.

    /// Deletes the finished jobs that match, but for the newest `keep` of them, and what only they used.
    /// An online assignment's are spared unless the filter names it. Returns how many.
    std::uint64_t prune(const JobFilter& filter, std::size_t keep, const std::stop_token& stop);

    /// Deletes the runs that ended more than `age` ago by the database's clock, and returns how many.
    std::uint64_t expire_runs(Duration age, const std::stop_token& stop);

    /// Deletes one run, if it has ended.
    void delete_run(std::string_view id);

    /// How many prune() would delete.
    std::uint64_t prunable(const JobFilter& filter, std::size_t keep);

    /// Adds all that this store holds at one moment to `target`, in one transaction there. Running jobs arrive queued.
    CopyCounts copy_to(Store& target, const std::stop_token& stop);

private:
    StoreSettings settings_;
    std::unique_ptr<Database> database_;
};

}  // namespace grader
