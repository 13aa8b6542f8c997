#include "grader/store/schema.hpp"

#include <fmt/core.h>

namespace grader {
namespace {

// Times are milliseconds since 1970. A job's row is narrow, so that lists and claims never touch reports or sources.
constexpr std::string_view schema_version_1 = R"(
CREATE TABLE jobs (
    seq BIGSERIAL PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    problem TEXT NOT NULL,
    problem_name TEXT,
    problem_digest TEXT,
    bundle TEXT,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    source_digest TEXT NOT NULL,
    source_language TEXT NOT NULL,
    entry_point TEXT NOT NULL,
    options TEXT,
    batch TEXT NOT NULL,
    participant TEXT NOT NULL,
    path TEXT NOT NULL,
    withdrawn BIGINT NOT NULL DEFAULT 0,
    priority BIGINT NOT NULL DEFAULT 0,
    turn BIGINT NOT NULL DEFAULT 0,
    attempt BIGINT NOT NULL DEFAULT 0,
    failures BIGINT NOT NULL DEFAULT 0,
    worker TEXT,
    worker_name TEXT,
    lease_until BIGINT,
    submitted_at BIGINT NOT NULL,
    started_at BIGINT,
    finished_at BIGINT,
    verdict TEXT,
    score DOUBLE PRECISION,
    max_score DOUBLE PRECISION,
    passed BIGINT,
    total BIGINT,
    cpu_us BIGINT,
    memory_bytes BIGINT);
CREATE INDEX jobs_by_status ON jobs (status, seq);
CREATE INDEX jobs_by_problem ON jobs (problem, seq);
CREATE INDEX jobs_by_batch ON jobs (batch, seq);
CREATE INDEX jobs_by_entry ON jobs (batch, path, seq);
CREATE INDEX jobs_by_participant ON jobs (participant, seq);
CREATE INDEX jobs_to_claim ON jobs (status, priority DESC, turn, seq) WHERE status = 'queued';

CREATE TABLE reports (
    job TEXT PRIMARY KEY REFERENCES jobs (id) ON DELETE CASCADE,
    explanation TEXT NOT NULL,
    report TEXT NOT NULL);

CREATE TABLE contents (digest TEXT PRIMARY KEY, bytes BYTEA NOT NULL);
CREATE TABLE files (
    job TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    path BYTEA NOT NULL,
    digest TEXT NOT NULL REFERENCES contents (digest),
    PRIMARY KEY (job, number));
CREATE INDEX files_by_digest ON files (digest);

CREATE TABLE receipts (key TEXT PRIMARY KEY, job TEXT NOT NULL UNIQUE REFERENCES jobs (id) ON DELETE CASCADE);

CREATE TABLE events (
    job TEXT NOT NULL,
    number BIGINT NOT NULL,
    name TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (job, number));

CREATE TABLE batches (
    id TEXT PRIMARY KEY,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    manifest TEXT NOT NULL);

CREATE TABLE workers (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    languages TEXT NOT NULL,
    slots BIGINT NOT NULL,
    lease_ms BIGINT NOT NULL,
    isolation TEXT NOT NULL,
    accounting TEXT NOT NULL,
    process TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    seen_at BIGINT NOT NULL);

CREATE TABLE bundles (
    key TEXT PRIMARY KEY,
    upload TEXT NOT NULL,
    pieces BIGINT NOT NULL,
    checksum TEXT NOT NULL,
    stored_at BIGINT NOT NULL);
CREATE TABLE bundle_pieces (
    upload TEXT NOT NULL,
    number BIGINT NOT NULL,
    stored_at BIGINT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (upload, number));
)";

constexpr std::string_view schema_version_2 = R"(
ALTER TABLE jobs ADD COLUMN source_encoding TEXT NOT NULL DEFAULT '';

CREATE INDEX runs_by_end ON jobs (finished_at) WHERE kind = 'run';

CREATE TABLE time_limits (problem_digest TEXT PRIMARY KEY, cpu_us BIGINT NOT NULL, warning TEXT NOT NULL);

CREATE TABLE write_probe (id BIGINT PRIMARY KEY, filler TEXT NOT NULL);
)";

constexpr std::string_view schema_version_3 = R"(
ALTER TABLE batches ADD COLUMN online BIGINT NOT NULL DEFAULT 0;
ALTER TABLE batches ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;
CREATE INDEX online_batches ON batches (id, revision) WHERE online = 1;
CREATE TABLE tokens (
    batch TEXT NOT NULL REFERENCES batches (id) ON DELETE CASCADE,
    participant TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE,
    PRIMARY KEY (batch, participant));

ALTER TABLE jobs ADD COLUMN received_at BIGINT;
CREATE INDEX jobs_by_sender ON jobs (batch, participant, seq) WHERE received_at IS NOT NULL;
CREATE INDEX unfinished_by_sender ON jobs (batch, participant, seq) WHERE received_at IS NOT NULL AND finished_at IS NULL;
)";

}  // namespace

std::span<const std::string_view> schema_migrations() {
    static constexpr std::string_view migrations[] = {schema_version_1, schema_version_2, schema_version_3};
    return migrations;
}

void migrate(Database& database, std::span<const std::string_view> migrations, bool create) {
    const std::string& name = database.endpoint().name;
    const auto known_version = [&](Transaction& transaction) {
        const auto version = static_cast<std::size_t>(transaction.connection().schema_version());
        if (version <= migrations.size()) return version;
        throw InputError("store_too_new", fmt::format("the store {} is from a newer grader (its schema is version {}, "
                                                      "and this one knows up to {}); it was left as it is",
                                                      name, version, migrations.size()));
    };
    const std::size_t found = database.transact(sql::Access::Read, known_version);
    if (found == 0 && !create) throw InputError("store_not_found", "there is no store at " + name);
    database.with_connection([](sql::Connection& connection) { connection.accept(); });
    if (found == migrations.size()) return;

    database.transact(sql::Access::Bulk, [&](Transaction& transaction) {
        sql::Connection& connection = transaction.connection();
        connection.lock(sql::Lock::Schema, false);
        const std::size_t version = known_version(transaction);
        if (version == 0) connection.start_schema();
        for (const std::string_view script : migrations.subspan(version)) connection.run_script(std::string(script));
        connection.set_schema_version(static_cast<int>(migrations.size()));
    });
}

}  // namespace grader
