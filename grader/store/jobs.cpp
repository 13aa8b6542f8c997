#include "grader/store/jobs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/hash.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/form.hpp"

namespace grader::jobs {
namespace {

template <typename Value>
Value known(const std::optional<Value>& parsed, const sql::Cell& cell) {
    if (!parsed) throw Error("store_damaged", "the store holds a job with the unknown value " + quote(cell.data));
    return *parsed;
}

template <typename Value>
std::vector<std::string_view> names_of(const std::vector<Value>& values) {
    std::vector<std::string_view> names;
    names.reserve(values.size());
    for (const Value value : values) names.push_back(to_string(value));
    return names;
}

void describe_stored_options(Form& form, JobRequest& request) {
    describe_options(form, request.job);
    form.optional("problem_digest", request.problem.digest).optional("problem_folders", request.problem.folders);
    if (auto* running = std::get_if<RunTask>(&request.job.task)) form.optional("judge0", running->judge0);
    // Schema 1 had the budget under another name.
    auto* explaining = std::get_if<ExplainTask>(&request.job.task);
    if (explaining != nullptr && form.reads()) form.optional("budget_us", explaining->budget);
}

/// A participant who has had their turn waits for everyone else's.
void send_to_the_back(Transaction& transaction, std::string_view batch, std::string_view participant) {
    transaction.query("UPDATE jobs SET turn = " + last_turn + R"( WHERE seq IN (
            SELECT seq FROM jobs WHERE batch = $1 AND participant = $2 AND received_at IS NOT NULL
                AND finished_at IS NULL AND priority = 0 FOR UPDATE SKIP LOCKED))",
                      {batch, participant});
}

/// Ends a job, whose row the caller has locked, as JE.
void give_up(Transaction& transaction, std::string_view id, std::string_view message) {
    const JobSummary job =
        summary_from(transaction.query("SELECT " + summary_columns + " FROM jobs WHERE id = $1", {id}).at(0));
    const sql::Rows worker = transaction.query(
        "SELECT isolation, accounting FROM workers WHERE id = (SELECT worker FROM jobs WHERE id = $1)", {id});
    Report report{.id = job.id,
                  .judged_at = utc_timestamp(),
                  .problem = {job.problem.id, job.problem.id, ""},
                  .submission = {job.submission.name, "", job.submission.digest},
                  .verdict = Verdict::JE,
                  .message = std::string(message),
                  .isolation = worker.empty() ? WorkerInfo().isolation : worker[0][0].data,
                  .accounting = worker.empty() ? WorkerInfo().accounting : worker[0][1].data};
    label(report, job);
    complete(transaction, report, "");
    // The last attempt's lease must not pass for the one that finished it.
    transaction.query("UPDATE jobs SET worker = NULL WHERE id = $1", {id});
}

}  // namespace

JobStatus status_from(const sql::Cell& cell) {
    return known(parse_job_status(cell.data), cell);
}

JobSummary summary_from(const sql::Row& row) {
    JobSummary job{.id = row[0].data,
                   .kind = known(parse_job_kind(row[1].data), row[1]),
                   .status = status_from(row[2]),
                   .problem = {row[3].data, row[4].data, row[5].data},
                   .submission = {row[6].data, row[7].data, row[8].data},
                   .batch = row[9].data,
                   .participant = row[10].data,
                   .path = row[11].data,
                   .attempt = row[12].integer,
                   .worker = row[13].data,
                   .submitted_at = row[14].instant(),
                   .score = row[17].real,
                   .passed = row[19].count(),
                   .total = row[20].count(),
                   .cpu = Duration(row[21].integer),
                   .memory = row[22].count()};
    if (!row[15].null()) job.finished_at = row[15].instant();
    if (!row[16].null()) job.verdict = known(parse_verdict(row[16].data), row[16]);
    if (!row[18].null()) job.max_score = row[18].real;
    if (!row[23].null()) job.received_at = row[23].instant();
    return job;
}

std::string condition(const JobFilter& filter, sql::Arguments& arguments) {
    std::string text = "TRUE";
    const auto one_of = [&](const std::string& column, const auto& values) {
        if (!values.empty()) text += " AND " + column + " IN " + sql::bind_list(arguments, values);
    };
    one_of("problem", filter.problems);
    one_of("participant", filter.participants);
    one_of("verdict", names_of(filter.verdicts));
    one_of("status", names_of(filter.statuses));
    // The family stands for each of its dialects.
    if (std::ranges::find(filter.languages, "cpp") == filter.languages.end()) {
        one_of("language", filter.languages);
    } else {
        text += " AND (language LIKE 'cpp%' OR language IN " + sql::bind_list(arguments, filter.languages) + ")";
    }
    text += filter.kind ? " AND kind = " + sql::bind(arguments, to_string(*filter.kind)) : " AND kind <> 'run'";
    if (!filter.batch.empty()) text += " AND batch = " + sql::bind(arguments, filter.batch);
    if (!filter.source_digest.empty()) text += " AND source_digest = " + sql::bind(arguments, filter.source_digest);
    for (const std::string& word : filter.words) {
        text +=
            fmt::format(R"( AND lower(participant || ' ' || name || ' ' || problem || ' ' || coalesce(problem_name, ''))
            LIKE '%' || replace(replace(replace(lower({}), '!', '!!'), '%', '!%'), '_', '!_') || '%' ESCAPE '!')",
                        sql::bind(arguments, word));
    }
    if (filter.since) text += " AND coalesce(finished_at, submitted_at) >= " + sql::bind(arguments, *filter.since);
    if (filter.before) text += " AND coalesce(finished_at, submitted_at) < " + sql::bind(arguments, *filter.before);
    if (filter.current_only) {
        // The || keeps SQLite off the participant's index, which would walk all of that person's results each time.
        text += R"( AND withdrawn = 0 AND (batch = '' OR path = '' OR NOT EXISTS (
            SELECT 1 FROM jobs later
            WHERE later.batch = jobs.batch AND later.path = jobs.path AND later.participant || '' = jobs.participant
                AND later.seq > jobs.seq AND later.verdict IS NOT NULL)))";
    }
    return text;
}

void add_file(Transaction& transaction, std::string_view id, std::int64_t number, const SourceFile& file) {
    const std::string digest = sha256_hex(file.content);
    transaction.query("INSERT INTO contents (digest, bytes) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                      {digest, sql::bytes(file.content)});
    transaction.query("INSERT INTO files (job, number, path, digest) VALUES ($1, $2, $3, $4)",
                      {id, number, sql::bytes(file.path), digest});
}

void add_source(Transaction& transaction, std::string_view id, const Source& source) {
    for (std::int64_t number = 0; const SourceFile& file : source.files) add_file(transaction, id, number++, file);
}

void ensure_batch(Transaction& transaction, std::string_view batch) {
    if (batch.empty()) return;
    transaction.query(R"(
        INSERT INTO batches (id, key, name, created_at, manifest) VALUES ($1, '', $1, now_ms(), '')
        ON CONFLICT DO NOTHING)",
                      {batch});
}

std::string options_text(JobRequest request) {
    Json json;
    Form form = Form::writing(json);
    describe_stored_options(form, request);
    return json_text(json);
}

StoredRequest load_request(Transaction& transaction, std::string_view id) {
    const sql::Rows rows = transaction.query(R"(
        SELECT problem, name, source_language, entry_point, source_encoding, kind, batch, participant, path, language,
            bundle, options, received_at, priority
        FROM jobs WHERE id = $1)",
                                             {id});
    if (rows.empty()) return {};
    const sql::Row& row = rows[0];
    Job job{.problem = row[0].data,
            .source = {row[1].data, {}, row[2].data, row[3].data, row[4].data},
            .task = task_of(known(parse_job_kind(row[5].data), row[5])),
            .batch = row[6].data,
            .participant = row[7].data,
            .path = row[8].data};
    std::string options = row[11].data;
    for (sql::Row& file : transaction.query(R"(
            SELECT path, (SELECT bytes FROM contents WHERE contents.digest = files.digest), number
            FROM files WHERE job = $1 ORDER BY number)",
                                            {id})) {
        if (file[2].integer == options_file_number) {
            options = std::move(file[1].data);
        } else {
            job.source.files.push_back({std::move(file[0].data), std::move(file[1].data)});
        }
    }
    JobRequest request{std::move(job), row[9].data, {.bundle = row[10].data}};
    if (!row[12].null()) request.received_at = row[12].instant();
    request.from_participant = request.received_at && row[13].integer == 0;
    return {std::move(request), std::move(options)};
}

std::optional<JobRequest> decoded(StoredRequest stored) {
    if (stored.options.empty()) return std::move(stored.request);
    return reading_own("store_damaged", "a job's options", [&] {
        const Json json = Json::parse(stored.options);
        Form form = Form::reading(json);
        describe_stored_options(form, *stored.request);
        return std::move(stored.request);
    });
}

void complete(Transaction& transaction, const Report& report, std::string_view explanation) {
    // The time is the report's, so that a filter by date agrees with what is exported; within its second, the clock's.
    const TimeSpan judged = parse_time(report.judged_at, "a report's time");
    const sql::Rows done =
        transaction.query(R"(
        UPDATE jobs SET status = 'done', lease_until = NULL,
            finished_at = CASE WHEN now_ms() < $2 THEN $2 WHEN now_ms() < $3 THEN now_ms() ELSE $3 - 1 END,
            problem_name = $4, problem_digest = $5, language = coalesce(nullif($6, ''), language), verdict = $7,
            score = $8, max_score = $9, passed = $10, total = $11, cpu_us = $12, memory_bytes = $13
        WHERE id = $1 RETURNING batch, participant, received_at, priority)",
                          {report.id, judged.start, judged.end, report.problem.name, report.problem.digest,
                           report.submission.language, to_string(report.verdict), report.score, report.max_score,
                           report.passed, report.total, report.cpu.count(), report.memory});
    if (const sql::Row& job = done.at(0); !job[2].null() && job[3].integer == 0)
        send_to_the_back(transaction, job[0].data, job[1].data);
    transaction.query(R"(
        INSERT INTO reports (job, explanation, report) VALUES ($1, $2, $3)
        ON CONFLICT (job) DO UPDATE SET explanation = excluded.explanation, report = excluded.report)",
                      {report.id, explanation, report_to_text(report)});
    transaction.announce(StoreChange::Kind::Finished, report.id);
}

void label(Report& report, const JobSummary& job) {
    report.id = job.id;
    if (!job.worker.empty()) report.worker = job.worker;
    grader::label(report, job.batch, job.participant, job.path);
}

void take_back(Transaction& transaction, std::string_view id, std::string_view failure, std::int64_t max_failures) {
    transaction.query("DELETE FROM events WHERE job = $1", {id});
    if (!failure.empty()) {
        const std::int64_t failures =
            transaction.value("UPDATE jobs SET failures = failures + 1 WHERE id = $1 RETURNING failures", {id}).integer;
        if (failures >= max_failures) {
            return give_up(transaction, id, fmt::format("given up after {} failed attempts: {}", failures, failure));
        }
    }
    transaction.query(
        "UPDATE jobs SET status = 'queued', worker = NULL, worker_name = NULL, lease_until = NULL WHERE id = $1", {id});
    transaction.announce(StoreChange::Kind::Queued);
    transaction.announce(StoreChange::Kind::Progress, id);
}

std::vector<WorkerStatus> live_workers(Transaction& transaction) {
    std::vector<WorkerStatus> workers;
    for (const sql::Row& row : transaction.query(R"(
            SELECT id, name, languages, slots, lease_ms, isolation, accounting, started_at, seen_at
            FROM workers WHERE seen_at + lease_ms >= now_ms() ORDER BY id)")) {
        const WorkerInfo info{row[0].data,
                              row[1].data,
                              split_words(row[2].data),
                              static_cast<unsigned>(row[3].integer),
                              std::chrono::milliseconds(row[4].integer),
                              row[5].data,
                              row[6].data};
        workers.push_back({info, row[7].instant(), row[8].instant()});
    }
    return workers;
}

bool can_claim(std::span<const WorkerStatus> workers, const std::string& language) {
    return std::ranges::any_of(workers, [&](const WorkerStatus& worker) {
        return language.empty() || std::ranges::find(worker.info.languages, language) != worker.info.languages.end();
    });
}

}  // namespace grader::jobs
