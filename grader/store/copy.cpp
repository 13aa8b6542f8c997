#include <fmt/core.h>

#include "grader/base/text.hpp"
#include "grader/store/database.hpp"

namespace grader {
namespace {

struct CopiedTable {
    std::string_view name;
    std::string_view key;  ///< The columns that order its rows.
    std::string_view columns;
    std::size_t rows_at_once;
};

struct CopiedRows {
    std::uint64_t read = 0;
    std::uint64_t added = 0;
};

// A job gets a new number in the target, in the same order. Workers and events belong to running processes.
constexpr CopiedTable copied_jobs{
    "jobs", "seq",
    "id, kind, status, problem, problem_name, problem_digest, bundle, name, language, source_digest, source_language, "
    "entry_point, options, batch, participant, path, withdrawn, priority, turn, attempt, failures, worker_name, "
    "submitted_at, started_at, finished_at, verdict, score, max_score, passed, total, cpu_us, memory_bytes, "
    "source_encoding, received_at",
    32};
constexpr CopiedTable copied_batches{"batches", "id", "id, key, name, created_at, manifest, online, revision", 8};
constexpr CopiedTable other_copied_tables[] = {
    {"reports", "job", "job, explanation, report", 32},
    {"contents", "digest", "digest, bytes", 1},
    {"files", "job, number", "job, number, path, digest", 64},
    {"tokens", "digest", "batch, participant, digest", 64},
    {"receipts", "key", "key, job", 64},
    {"time_limits", "problem_digest", "problem_digest, cpu_us, warning", 64},
    {"bundles", "key", "key, upload, pieces, checksum, stored_at", 64},
    {"bundle_pieces", "upload, number", "upload, number, stored_at, bytes", 4},
};

CopiedRows copy_table(const CopiedTable& table, Transaction& from, Transaction& to, const std::stop_token& stop) {
    const std::size_t key_columns = split(table.key, ',').size();
    CopiedRows counts;
    sql::Row last;
    while (true) {
        throw_if_stopped(stop);
        sql::Arguments position;
        for (const sql::Cell& cell : last) position.push_back(cell.argument());
        sql::Arguments arguments;
        const std::string after =
            last.empty() ? "" : fmt::format("WHERE ({}) > {}", table.key, sql::bind_list(arguments, position));
        const sql::Rows rows = from.query(fmt::format("SELECT {0}, {1} FROM {2} {3} ORDER BY {0} LIMIT {4}", table.key,
                                                      table.columns, table.name, after, table.rows_at_once),
                                          arguments);
        if (rows.empty()) return counts;

        arguments.clear();
        std::vector<std::string> tuples;
        for (const sql::Row& row : rows) {
            sql::Arguments values;
            for (const sql::Cell& cell : std::span(row).subspan(key_columns)) values.push_back(cell.argument());
            tuples.push_back(sql::bind_list(arguments, values));
        }
        const std::string insert = fmt::format("INSERT INTO {} ({}) VALUES {} ON CONFLICT DO NOTHING RETURNING 1",
                                               table.name, table.columns, join(tuples, ", "));
        counts.added += to.query(insert, arguments).size();
        counts.read += rows.size();
        last.assign(rows.back().begin(), rows.back().begin() + static_cast<std::ptrdiff_t>(key_columns));
    }
}

}  // namespace

CopyCounts Store::copy_to(Store& target, const std::stop_token& stop) {
    if (target.name() == name()) throw InputError("bad_store", "cannot copy the store " + name() + " into itself");
    return database_->transact(sql::Access::BulkRead, [&](Transaction& from) {
        return target.database_->transact(sql::Access::Bulk, [&](Transaction& to) {
            const CopiedRows jobs = copy_table(copied_jobs, from, to, stop);
            const CopiedRows batches = copy_table(copied_batches, from, to, stop);
            for (const CopiedTable& table : other_copied_tables) copy_table(table, from, to, stop);
            to.query(
                "UPDATE jobs SET status = 'queued', worker_name = NULL WHERE status = 'running' AND worker IS NULL");
            to.announce(StoreChange::Kind::Queued);
            return CopyCounts{jobs.added, jobs.read - jobs.added, batches.added};
        });
    });
}

}  // namespace grader
