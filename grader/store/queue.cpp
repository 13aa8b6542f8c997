#include <fmt/core.h>

#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/store/jobs.hpp"

namespace grader {
namespace {

/// False if the queue is so far from full that all who may be adding to it at this moment would fit.
bool is_nearly_full(Transaction& transaction, std::size_t max_queued) {
    constexpr std::uint64_t concurrent_additions = 500;
    // The span of the waiting jobs' numbers bounds their count, and spares counting them.
    const sql::Cell span = transaction.value(R"(
        SELECT (SELECT max(seq) FROM jobs WHERE status = 'queued')
             - (SELECT min(seq) FROM jobs WHERE status = 'queued'))");
    return span.count() + concurrent_additions > max_queued;
}

/// The caller holds Lock::Intake alone.
void check_room(Transaction& transaction, int priority, std::size_t max_queued) {
    const std::uint64_t waiting =
        transaction.value("SELECT count(*) FROM jobs WHERE status = 'queued' AND priority >= $1", {priority}).count();
    if (waiting < max_queued) return;
    throw QueueFull(fmt::format("the queue is full: {} jobs wait, and it takes {}", waiting, max_queued));
}

/// The sender's token is locked, so that jobs which arrive together are counted one after another.
void check_rate(Transaction& transaction, const JobRequest& request, const QueueLimits& limits) {
    using namespace std::chrono;
    const sql::Arguments sender{request.job.batch, request.job.participant};
    transaction.query("SELECT 1 FROM tokens WHERE batch = $1 AND participant = $2 FOR UPDATE", sender);
    const std::string own =
        " FROM jobs WHERE batch = $1 AND participant = $2 AND received_at IS NOT NULL AND priority = 0";
    if (transaction.value("SELECT count(*)" + own + " AND finished_at IS NULL", sender).count() >=
        limits.unfinished_a_person) {
        throw RateLimited(fmt::format("{} of your submissions and runs are waiting; send this again when one is done",
                                      limits.unfinished_a_person),
                          seconds(1));
    }
    const sql::Rows oldest = transaction.query(
        fmt::format("SELECT received_at{} ORDER BY seq DESC LIMIT 1 OFFSET {}", own, limits.a_person_a_minute - 1),
        sender);
    if (oldest.empty()) return;
    const seconds wait = ceil<seconds>(oldest[0][0].instant() + minutes(1) - request.received_at.value());
    if (wait <= seconds(0)) return;
    throw RateLimited(fmt::format("you may send {} submissions and runs a minute; send this again in {} s",
                                  limits.a_person_a_minute, wait.count()),
                      wait);
}

std::optional<Receipt> receipt_under(Transaction& transaction, std::string_view key) {
    const sql::Rows first = transaction.query(
        "SELECT id, status, received_at FROM jobs WHERE id = (SELECT job FROM receipts WHERE key = $1)", {key});
    if (first.empty()) return std::nullopt;
    const sql::Row& row = first[0];
    return Receipt{row[0].data, jobs::status_from(row[1]),
                   row[2].null() ? std::nullopt : std::optional(row[2].instant())};
}

/// A batch's job goes a turn after the one before it; if that waits no more, a turn after the front of the queue.
std::int64_t next_turn(Transaction& transaction, const JobRequest& request) {
    if (request.job.batch.empty()) return 0;
    if (request.from_participant) return transaction.value("SELECT " + jobs::last_turn).integer;
    const sql::Rows last = transaction.query(
        "SELECT turn, status, priority FROM jobs WHERE batch = $1 ORDER BY seq DESC LIMIT 1", {request.job.batch});
    if (!last.empty() && jobs::status_from(last[0][1]) == JobStatus::Queued && last[0][2].integer == request.priority())
        return last[0][0].integer + 1;
    return transaction
               .value("SELECT min(turn) FROM jobs WHERE status = 'queued' AND priority = $1", {request.priority()})
               .integer +
           1;
}

std::string add_to_queue(Transaction& transaction, const JobRequest& request) {
    const Job& job = request.job;
    if (!request.problem.bundle.empty() &&
        !transaction.any("SELECT 1 FROM bundles WHERE key = $1", {request.problem.bundle})) {
        throw Error("bundle_missing", "the store has no bundle of the problem " + quote(job.problem));
    }
    if (!request.received_at && !job.batch.empty() &&
        transaction.any("SELECT 1 FROM batches WHERE id = $1 AND online = 1", {job.batch})) {
        throw InputError("bad_field", "the batch " + quote(job.batch) +
                                          " is an assignment, which takes only what its participants send");
    }
    std::string id = new_id();
    const std::string options = jobs::options_text(request);
    const bool in_row = options.size() <= jobs::max_options_in_row;
    transaction.query(
        R"(
        INSERT INTO jobs (id, kind, status, problem, bundle, name, language, source_digest, source_language,
                          entry_point, options, batch, participant, path, priority, turn, source_encoding, received_at,
                          submitted_at)
        VALUES ($1, $2, 'queued', $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, now_ms()))",
        {id, to_string(job.kind()), job.problem, request.problem.bundle, job.source.name, request.language,
         digest_of(job.source), job.source.language, job.source.entry_point,
         std::string_view(options).substr(0, in_row ? options.size() : 0), job.batch, job.participant, job.path,
         request.priority(), next_turn(transaction, request), job.source.encoding,
         request.received_at ? sql::Argument(*request.received_at) : sql::Argument()});
    jobs::ensure_batch(transaction, job.batch);
    jobs::add_source(transaction, id, job.source);
    if (!in_row) jobs::add_file(transaction, id, jobs::options_file_number, {"options", options});
    return id;
}

/// The job, locked, if the lease is its latest attempt's.
std::optional<JobSummary> leased_job(Transaction& transaction, const Lease& lease) {
    const sql::Rows rows = transaction.query(
        "SELECT " + jobs::summary_columns + " FROM jobs WHERE id = $1 AND attempt = $2 AND worker = $3 FOR UPDATE",
        {lease.job, lease.attempt, lease.worker});
    return rows.empty() ? std::nullopt : std::optional(jobs::summary_from(rows[0]));
}

bool holds(Transaction& transaction, const Lease& lease) {
    const std::optional<JobSummary> job = leased_job(transaction, lease);
    return job && job->status == JobStatus::Running;
}

std::uint64_t cancel_where(Transaction& transaction, const std::string& column, std::string_view value) {
    const sql::Rows cancelled =
        transaction.query("UPDATE jobs SET status = 'cancelled', finished_at = now_ms(), lease_until = NULL WHERE " +
                              column + " = $1 AND finished_at IS NULL RETURNING id, attempt",
                          {value});
    for (const sql::Row& job : cancelled) {
        if (job[1].integer > 0) transaction.query("DELETE FROM events WHERE job = $1", {job[0].data});
        transaction.announce(StoreChange::Kind::Finished, job[0].data);
    }
    return cancelled.size();
}

}  // namespace

Receipt Store::enqueue(const JobRequest& request, std::string_view idempotency_key, const QueueLimits& limits) {
    return database_->transact(sql::Access::Durable, [&](Transaction& transaction) -> Receipt {
        const bool tight = is_nearly_full(transaction, limits.queued);
        transaction.connection().lock(sql::Lock::Intake, !tight);
        if (!idempotency_key.empty()) {
            if (std::optional<Receipt> first = receipt_under(transaction, idempotency_key)) return *first;
        }
        if (request.from_participant) check_rate(transaction, request, limits);
        if (tight) check_room(transaction, request.priority(), limits.queued);
        const std::string id = add_to_queue(transaction, request);
        if (!idempotency_key.empty() &&
            !transaction.any("INSERT INTO receipts (key, job) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1",
                             {idempotency_key, id})) {
            throw sql::TryAgain("another request with the same idempotency key came first");
        }
        transaction.announce(StoreChange::Kind::Queued);
        return {id, JobStatus::Queued, request.received_at};
    });
}

std::optional<Receipt> Store::find_receipt(std::string_view idempotency_key) {
    return database_->transact(sql::Access::Read,
                               [&](Transaction& transaction) { return receipt_under(transaction, idempotency_key); });
}

std::optional<Claim> Store::claim(const WorkerInfo& worker) {
    sql::Arguments arguments{worker.id, worker.name, worker.lease / std::chrono::milliseconds(1)};
    // A participant's job waits for their earlier ones, so that nobody holds two slots.
    const std::string statement = fmt::format(R"(
        UPDATE jobs SET status = 'running', attempt = attempt + 1, worker = $1, worker_name = $2,
            lease_until = now_ms() + $3, started_at = now_ms()
        WHERE seq = (
            SELECT seq FROM jobs job WHERE status = 'queued' AND (language = '' OR language IN {0})
                AND (received_at IS NULL OR priority < 0 OR NOT EXISTS (
                    SELECT 1 FROM jobs earlier
                    WHERE earlier.batch = job.batch AND earlier.participant = job.participant AND earlier.seq < job.seq
                        AND earlier.received_at IS NOT NULL AND earlier.finished_at IS NULL AND earlier.priority = 0
                        AND (earlier.status = 'running' OR earlier.language IN {0})))
            ORDER BY priority DESC, turn, seq LIMIT 1 FOR UPDATE SKIP LOCKED)
        RETURNING id, attempt)",
                                              sql::bind_list(arguments, worker.languages));
    Lease lease{.worker = worker.id};
    // A claim that a power cut undoes only leaves the job queued.
    auto request = jobs::decoded(database_->transact(sql::Access::Write, [&](Transaction& transaction) {
        const sql::Rows rows = transaction.query(statement, arguments);
        if (rows.empty()) return jobs::StoredRequest();
        lease.job = rows[0][0].data;
        lease.attempt = rows[0][1].integer;
        transaction.announce(StoreChange::Kind::Progress, lease.job);
        return jobs::load_request(transaction, lease.job);
    }));
    return request ? std::optional(Claim{lease, std::move(*request)}) : std::nullopt;
}

bool Store::add_events(const Lease& lease, std::span<const JobEvent> events) {
    return database_->transact(sql::Access::Write, [&](Transaction& transaction) {
        if (!holds(transaction, lease)) return false;
        std::int64_t number = transaction.value("SELECT max(number) FROM events WHERE job = $1", {lease.job}).integer;
        for (const JobEvent& event : events) {
            transaction.query("INSERT INTO events (job, number, name, data) VALUES ($1, $2, $3, $4)",
                              {lease.job, ++number, event.name, event.data});
        }
        transaction.announce(StoreChange::Kind::Progress, lease.job);
        return true;
    });
}

bool Store::finish(const Lease& lease, Report report, std::string_view explanation) {
    return database_->transact(sql::Access::Durable, [&](Transaction& transaction) {
        const std::optional<JobSummary> job = leased_job(transaction, lease);
        if (!job) return false;
        if (job->status != JobStatus::Running) return job->status == JobStatus::Done;
        jobs::label(report, *job);
        jobs::complete(transaction, report, explanation);
        transaction.query("DELETE FROM events WHERE job = $1", {lease.job});
        return true;
    });
}

bool Store::release(const Lease& lease, std::string_view failure) {
    return database_->transact(sql::Access::Durable, [&](Transaction& transaction) {
        if (!holds(transaction, lease)) return false;
        jobs::take_back(transaction, lease.job, failure, settings_.max_failures);
        return true;
    });
}

std::optional<JobStatus> Store::cancel(std::string_view id) {
    return database_->transact(sql::Access::Durable, [&](Transaction& transaction) -> std::optional<JobStatus> {
        cancel_where(transaction, "id", id);
        const sql::Rows rows = transaction.query("SELECT status FROM jobs WHERE id = $1", {id});
        if (rows.empty()) return std::nullopt;
        return jobs::status_from(rows[0][0]);
    });
}

std::uint64_t Store::cancel_batch(std::string_view batch) {
    if (batch.empty()) return 0;
    return database_->transact(sql::Access::Durable,
                               [&](Transaction& transaction) { return cancel_where(transaction, "batch", batch); });
}

std::optional<JobProgress> Store::progress(std::string_view id, std::int64_t attempt, std::size_t seen) {
    return database_->transact(sql::Access::Read, [&](Transaction& transaction) -> std::optional<JobProgress> {
        const sql::Rows rows = transaction.query("SELECT status, attempt, language FROM jobs WHERE id = $1", {id});
        if (rows.empty()) return std::nullopt;
        JobProgress progress{jobs::status_from(rows[0][0]), rows[0][1].integer};
        if (progress.status == JobStatus::Queued) {
            progress.unclaimable = !jobs::can_claim(jobs::live_workers(transaction), rows[0][2].data);
        }
        if (progress.status != JobStatus::Running) return progress;
        for (sql::Row& row :
             transaction.query("SELECT name, data FROM events WHERE job = $1 AND number > $2 ORDER BY number",
                               {id, progress.attempt == attempt ? seen : 0})) {
            progress.events.push_back({std::move(row[0].data), std::move(row[1].data)});
        }
        return progress;
    });
}

}  // namespace grader
