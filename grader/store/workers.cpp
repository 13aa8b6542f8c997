#include "grader/base/text.hpp"
#include "grader/store/jobs.hpp"
#include "grader/store/process_mark.hpp"

namespace grader {
namespace {

/// Silent workers are kept this long, for the reports of the jobs that they lost.
constexpr std::chrono::milliseconds silent_worker_retention = std::chrono::hours(1);

}  // namespace

std::vector<Lease> Store::heartbeat(const WorkerInfo& worker, std::span<const Lease> held) {
    const std::int64_t lease_ms = worker.lease / std::chrono::milliseconds(1);
    const std::string mark = process_mark();
    return database_->transact(sql::Access::Write, [&](Transaction& transaction) {
        transaction.query(R"(
            INSERT INTO workers (id, name, languages, slots, lease_ms, isolation, accounting, process, started_at, seen_at)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, now_ms(), now_ms())
            ON CONFLICT (id) DO UPDATE SET name = $2, languages = $3, slots = $4, lease_ms = $5, seen_at = now_ms())",
                          {worker.id, worker.name, join(worker.languages, " "), worker.slots, lease_ms,
                           worker.isolation, worker.accounting, mark});
        std::vector<Lease> lost;
        for (const Lease& lease : held) {
            const bool renewed = transaction.any(R"(
                UPDATE jobs SET lease_until = now_ms() + $4
                WHERE id = $1 AND attempt = $2 AND worker = $3 AND lease_until IS NOT NULL RETURNING seq)",
                                                 {lease.job, lease.attempt, lease.worker, lease_ms});
            if (!renewed) lost.push_back(lease);
        }
        return lost;
    });
}

void Store::retire(std::string_view worker) {
    database_->transact(sql::Access::Write, [&](Transaction& transaction) {
        transaction.query("DELETE FROM workers WHERE id = $1", {worker});
        for (const sql::Row& job :
             transaction.query("SELECT id FROM jobs WHERE status = 'running' AND worker = $1 FOR UPDATE", {worker})) {
            jobs::take_back(transaction, job[0].data, "", settings_.max_failures);
        }
    });
}

std::size_t Store::recover() {
    // Nearly always there is nothing to do, which a reader can see without holding up the writers.
    std::vector<std::string> gone;
    const bool overdue = database_->transact(sql::Access::Read, [&](Transaction& transaction) {
        gone.clear();
        for (const sql::Row& worker :
             transaction.query("SELECT id, process, seen_at + lease_ms + $1 < now_ms() FROM workers",
                               {silent_worker_retention.count()})) {
            if (worker[2].integer != 0 || has_ended(worker[1].data)) gone.push_back(worker[0].data);
        }
        return transaction.any("SELECT 1 FROM jobs WHERE status = 'running' AND lease_until < now_ms() LIMIT 1");
    });
    if (!overdue && gone.empty()) return 0;

    return database_->transact(sql::Access::Durable, [&](Transaction& transaction) {
        sql::Arguments arguments;
        const std::string list = sql::bind_list(arguments, gone);
        const sql::Rows lost = transaction.query(
            "SELECT id, worker_name FROM jobs WHERE status = 'running' AND (lease_until < now_ms() OR worker IN " +
                list + ") FOR UPDATE SKIP LOCKED",
            arguments);
        for (const sql::Row& job : lost) {
            const std::string failure = "the worker " + quote(job[1].data) + " died or stopped answering";
            jobs::take_back(transaction, job[0].data, failure, settings_.max_failures);
        }
        transaction.query("DELETE FROM workers WHERE id IN " + list, arguments);
        return lost.size();
    });
}

QueueStatus Store::queue_status() {
    return database_->transact(sql::Access::Read, [&](Transaction& transaction) {
        QueueStatus status{.workers = jobs::live_workers(transaction)};
        for (const sql::Row& row : transaction.query(R"(
                SELECT language, count(*), now_ms() - min(submitted_at) FROM jobs WHERE status = 'queued'
                GROUP BY language)")) {
            status.queued += row[1].count();
            if (!jobs::can_claim(status.workers, row[0].data)) status.unclaimable[row[0].data] = row[1].count();
            status.longest_wait = std::max<Duration>(status.longest_wait, std::chrono::milliseconds(row[2].integer));
        }
        for (const sql::Row& row :
             transaction.query("SELECT worker, count(*) FROM jobs WHERE status = 'running' GROUP BY worker")) {
            status.running += row[1].count();
            for (WorkerStatus& worker : status.workers) {
                if (worker.info.id == row[0].data) worker.running = row[1].count();
            }
        }
        status.recent_wait = Duration(transaction
                                          .value(R"(
            SELECT CAST(1000 * avg(started_at - submitted_at) AS BIGINT)
            FROM (SELECT started_at, submitted_at FROM jobs WHERE status = 'done' ORDER BY seq DESC LIMIT 100) recent)")
                                          .integer);
        return status;
    });
}

}  // namespace grader
