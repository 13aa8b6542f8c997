#include <set>

#include "grader/store/jobs.hpp"

namespace grader {
namespace {

constexpr std::size_t pruned_at_once = 200;

/// A bundle this young may be about to get its first job.
constexpr std::chrono::milliseconds bundle_grace = std::chrono::hours(24);

/// The finished jobs that match. Deleting an online assignment's would change its grades, so it has to be named.
std::string prunable_condition(const JobFilter& filter, sql::Arguments& arguments) {
    const char* spared = filter.batch.empty() ? "received_at IS NULL AND " : "";
    return "finished_at IS NOT NULL AND " + (spared + jobs::condition(filter, arguments));
}

/// The number of the newest job to prune, or 0.
std::int64_t last_to_prune(Transaction& transaction, const JobFilter& filter, std::size_t keep) {
    sql::Arguments arguments{keep};
    const std::string statement =
        "SELECT seq FROM jobs WHERE " + prunable_condition(filter, arguments) + " ORDER BY seq DESC LIMIT 1 OFFSET $1";
    const sql::Rows rows = transaction.query(statement, arguments);
    return rows.empty() ? 0 : rows[0][0].integer;
}

/// `pruned` has each job's id and batch (empty for a run) and, for one in a batch, its participant, path, verdict and
/// number.
void delete_jobs(Transaction& transaction, const sql::Rows& pruned) {
    std::set<std::string> digests;
    std::set<std::string> batches;
    for (const sql::Row& job : pruned) {
        for (const sql::Row& file : transaction.query("SELECT digest FROM files WHERE job = $1", {job[0].data})) {
            digests.insert(file[0].data);
        }
        transaction.query("DELETE FROM jobs WHERE id = $1", {job[0].data});
        if (job[1].data.empty()) continue;
        batches.insert(job[1].data);
        if (job[3].data.empty() || job[4].null()) continue;
        // What it superseded must not come back.
        transaction.query(
            "UPDATE jobs SET withdrawn = 1 WHERE batch = $1 AND participant = $2 AND path = $3 AND seq < $4",
            {job[1].data, job[2].data, job[3].data, job[5].integer});
    }
    for (const std::string& digest : digests) {
        transaction.query(
            "DELETE FROM contents WHERE digest = $1 AND NOT EXISTS (SELECT 1 FROM files WHERE digest = $1)", {digest});
    }
    for (const std::string& batch : batches) {
        transaction.query(
            "DELETE FROM batches WHERE id = $1 AND online = 0 AND NOT EXISTS (SELECT 1 FROM jobs WHERE batch = $1)",
            {batch});
    }
}

void delete_unused_bundles(Database& database, const std::stop_token& stop) {
    database.transact(sql::Access::Write, [](Transaction& transaction) {
        transaction.connection().lock(sql::Lock::Intake, false);
        transaction.query(R"(
            DELETE FROM bundles WHERE stored_at < now_ms() - $1
                AND key NOT IN (SELECT bundle FROM jobs WHERE status IN ('queued', 'running')))",
                          {bundle_grace.count()});
    });
    const std::string some_pieces = R"(
        DELETE FROM bundle_pieces WHERE (upload, number) IN (
            SELECT upload, number FROM bundle_pieces
            WHERE stored_at < now_ms() - $1 AND upload NOT IN (SELECT upload FROM bundles) LIMIT 16)
        RETURNING 1)";
    while (!database.query(sql::Access::Write, some_pieces, {bundle_grace.count()}).empty()) throw_if_stopped(stop);
}

/// SQLite's lock keeps no queue, so other processes get it only if it is free for longer than they sleep.
void let_others_write() {
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
}

/// Deletes some of the runs that meet a condition on $1, and returns how many.
std::size_t delete_some_runs(Database& database, const std::string& condition, const sql::Arguments& arguments) {
    const std::string statement =
        "SELECT id, '' FROM jobs WHERE kind = 'run' AND " + condition + " LIMIT " + std::to_string(pruned_at_once);
    if (database.query(sql::Access::Read, statement, arguments).empty()) return 0;
    return database.transact(sql::Access::Write, [&](Transaction& transaction) {
        transaction.connection().lock(sql::Lock::Intake, false);
        const sql::Rows doomed = transaction.query(statement, arguments);
        delete_jobs(transaction, doomed);
        return doomed.size();
    });
}

}  // namespace

std::uint64_t Store::expire_runs(Duration age, const std::stop_token& stop) {
    const sql::Arguments arguments{age / std::chrono::milliseconds(1)};
    for (std::uint64_t total = 0;; let_others_write()) {
        const std::size_t deleted = delete_some_runs(*database_, "finished_at < now_ms() - $1", arguments);
        total += deleted;
        if (deleted < pruned_at_once || stop.stop_requested()) return total;
    }
}

void Store::delete_run(std::string_view id) {
    delete_some_runs(*database_, "finished_at IS NOT NULL AND id = $1", {id});
}

std::uint64_t Store::prunable(const JobFilter& filter, std::size_t keep) {
    sql::Arguments arguments;
    const std::string statement = "SELECT count(*) FROM jobs WHERE " + prunable_condition(filter, arguments);
    return std::max<std::uint64_t>(database_->query(sql::Access::Read, statement, arguments).at(0)[0].count(), keep) -
           keep;
}

std::uint64_t Store::prune(const JobFilter& filter, std::size_t keep, const std::stop_token& stop) {
    const std::int64_t last = database_->transact(
        sql::Access::Read, [&](Transaction& transaction) { return last_to_prune(transaction, filter, keep); });
    sql::Arguments arguments{0, last, pruned_at_once};
    const std::string statement =
        "SELECT id, batch, participant, path, verdict, seq FROM jobs WHERE seq > $1 AND seq <= $2 AND " +
        prunable_condition(filter, arguments) + " ORDER BY seq LIMIT $3";
    std::uint64_t total = 0;
    while (true) {
        throw_if_stopped(stop);
        sql::Rows pruned;
        database_->transact(sql::Access::Write, [&](Transaction& transaction) {
            transaction.connection().lock(sql::Lock::Intake, false);
            pruned = transaction.query(statement, arguments);
            delete_jobs(transaction, pruned);
        });
        total += pruned.size();
        if (pruned.size() < pruned_at_once) break;
        arguments[0] = pruned.back().back().integer;
        let_others_write();
    }
    delete_unused_bundles(*database_, stop);
    while (database_->transact(sql::Access::Write,
                               [](Transaction& transaction) { return transaction.connection().reclaim_space(); })) {
        throw_if_stopped(stop);
        let_others_write();
    }
    return total;
}

}  // namespace grader
