#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/store/jobs.hpp"

namespace grader {
namespace {

constexpr std::size_t reports_a_page = 32;

/// A cursor is the number of the last job given out, so later inserts and deletions do not move it.
std::int64_t cursor_position(std::string_view cursor) {
    if (cursor.empty()) return std::numeric_limits<std::int64_t>::max();
    if (const auto position = parse_integer<std::int64_t>(cursor); position && *position > 0) return *position;
    throw InputError("bad_cursor", quote(cursor) + " is not the cursor of a page");
}

}  // namespace

void Store::record(const Report& report, const Source& source) {
    const std::string batch = report.batch.value_or("");
    database_->transact(sql::Access::Write, [&](Transaction& transaction) {
        transaction.connection().lock(sql::Lock::Intake, true);
        const bool added = transaction.any(
            R"(
            INSERT INTO jobs (id, kind, status, problem, name, language, source_digest, source_language, entry_point,
                              batch, participant, path, worker_name, submitted_at, source_encoding)
            VALUES ($1, 'judge', 'done', $2, $3, '', $4, $5, $6, $7, $8, $9, $10, $11, $12)
            ON CONFLICT DO NOTHING RETURNING seq)",
            {report.id, report.problem.id, source.name, report.submission.digest, source.language, source.entry_point,
             batch, report.participant.value_or(""), report.path.value_or(""), report.worker.value_or(""),
             parse_time(report.judged_at, "a report's time").start, source.encoding});
        if (!added) return;
        jobs::ensure_batch(transaction, batch);
        jobs::add_source(transaction, report.id, source);
        jobs::complete(transaction, report, "");
    });
}

std::optional<StoredJob> Store::find(std::string_view id) {
    return database_->transact(sql::Access::Read, [&](Transaction& transaction) -> std::optional<StoredJob> {
        const sql::Rows rows = transaction.query("SELECT " + jobs::summary_columns + " FROM jobs WHERE id = $1", {id});
        if (rows.empty()) return std::nullopt;
        StoredJob job{jobs::summary_from(rows[0])};
        if (job.summary.status == JobStatus::Done) {
            sql::Rows texts = transaction.query("SELECT report, explanation FROM reports WHERE job = $1", {id});
            if (texts.empty()) throw Error("store_damaged", "the store has lost the report of " + quote(id));
            job.report = std::move(texts[0][0].data);
            (job.summary.kind == JobKind::Run ? job.run : job.explanation) = std::move(texts[0][1].data);
        } else if (job.summary.status == JobStatus::Queued) {
            job.unclaimable = !jobs::can_claim(jobs::live_workers(transaction), job.summary.submission.language);
        }
        return job;
    });
}

std::optional<JobRequest> Store::request_of(std::string_view id) {
    return jobs::decoded(database_->transact(
        sql::Access::Read, [&](Transaction& transaction) { return jobs::load_request(transaction, id); }));
}

JobFilter Store::with_full_ids(JobFilter filter) {
    std::optional<sql::Rows> stored;
    for (std::string& name : filter.problems) {
        if (has_text(name, "/") || !list({.problems = {name}}, "", 1).jobs.empty()) continue;
        if (!stored) stored = database_->query(sql::Access::Read, "SELECT DISTINCT problem FROM jobs ORDER BY problem");
        std::vector<std::string> ids;
        for (const sql::Row& row : *stored) {
            if (row[0].data.ends_with("/" + name)) ids.push_back(row[0].data);
        }
        if (ids.size() > 1) throw InputError("unknown_problem", quote(name) + " could be " + join(ids, " or "));
        if (!ids.empty()) name = ids[0];
    }
    return filter;
}

JobPage Store::list(const JobFilter& filter, std::string_view cursor, std::size_t limit) {
    limit = std::clamp<std::size_t>(limit, 1, std::numeric_limits<std::int32_t>::max());
    sql::Arguments arguments{cursor_position(cursor), limit + 1};
    const std::string statement = "SELECT " + jobs::summary_columns + ", seq FROM jobs WHERE seq < $1 AND " +
                                  jobs::condition(filter, arguments) + " ORDER BY seq DESC LIMIT $2";
    sql::Rows rows = database_->query(sql::Access::Read, statement, arguments);
    JobPage page;
    if (rows.size() > limit) {
        rows.pop_back();
        page.next = std::to_string(rows.back().back().integer);
    }
    for (const sql::Row& row : rows) page.jobs.push_back(jobs::summary_from(row));
    return page;
}

JobCounts Store::count(const JobFilter& filter) {
    sql::Arguments arguments;
    const std::string statement =
        "SELECT status, count(*) FROM jobs WHERE " + jobs::condition(filter, arguments) + " GROUP BY status";
    JobCounts counts;
    for (const sql::Row& row : database_->query(sql::Access::Read, statement, arguments)) {
        const JobStatus status = jobs::status_from(row[0]);
        (status == JobStatus::Queued    ? counts.queued
         : status == JobStatus::Running ? counts.running
         : status == JobStatus::Done    ? counts.done
                                        : counts.cancelled) = row[1].count();
    }
    return counts;
}

std::vector<ResultCount> Store::count_results() {
    std::vector<ResultCount> counts;
    for (const sql::Row& row : database_->query(sql::Access::Read, R"(
            SELECT verdict, language, count(*) FROM jobs WHERE kind = 'judge' AND verdict IS NOT NULL
                AND received_at IS NULL
            GROUP BY verdict, language)")) {
        counts.push_back({row[0].data, row[1].data, row[2].count()});
    }
    return counts;
}

void Store::for_each_report(const JobFilter& filter, const std::function<void(const std::string& json)>& visit) {
    sql::Arguments arguments{0, reports_a_page};
    const std::string statement =
        "SELECT seq, (SELECT report FROM reports WHERE job = page.id) FROM (SELECT seq, id FROM jobs WHERE seq > $1 "
        "AND verdict IS NOT NULL AND " +
        jobs::condition(filter, arguments) + " ORDER BY seq LIMIT $2) page ORDER BY seq";
    while (true) {
        const sql::Rows rows = database_->query(sql::Access::Read, statement, arguments);
        for (const sql::Row& row : rows) {
            if (row[1].null()) throw Error("store_damaged", "the store " + name() + " has lost a report");
            visit(row[1].data);
        }
        if (rows.size() < reports_a_page) return;
        arguments[0] = rows.back()[0].integer;
    }
}

}  // namespace grader
