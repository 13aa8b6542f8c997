#include "grader/base/identifiers.hpp"
#include "grader/store/database.hpp"

namespace grader {
namespace {

const std::string batch_columns = "id, key, name, manifest, created_at, online, revision";

BatchRecord batch_from(const sql::Row& row) {
    return {row[0].data, row[1].data, row[2].data, row[3].data, row[4].instant(), row[5].integer != 0, row[6].integer};
}

}  // namespace

BatchRecord Store::open_batch(std::string_view key, std::string_view name) {
    return database_->transact(sql::Access::Write, [&](Transaction& transaction) {
        transaction.connection().lock(sql::Lock::Batches, false);
        sql::Rows rows = transaction.query(
            "SELECT " + batch_columns + " FROM batches WHERE key = $1 AND key <> '' ORDER BY created_at DESC LIMIT 1",
            {key});
        if (rows.empty()) {
            rows = transaction.query("INSERT INTO batches (" + batch_columns +
                                         ") VALUES ($1, $2, $3, '', now_ms(), 0, 0) RETURNING " + batch_columns,
                                     {new_id(), key, name});
        }
        return batch_from(rows.at(0));
    });
}

void Store::save_batch(std::string_view id, std::string_view name, std::string_view manifest) {
    database_->query(sql::Access::Durable,
                     "INSERT INTO batches (" + batch_columns +
                         ") VALUES ($1, '', $2, $3, now_ms(), 0, 0) ON CONFLICT (id) DO UPDATE "
                         "SET name = $2, manifest = $3, revision = batches.revision + 1",
                     {id, name, manifest});
}

std::optional<BatchRecord> Store::find_batch(std::string_view id) {
    const auto rows =
        database_->query(sql::Access::Read, "SELECT " + batch_columns + " FROM batches WHERE id = $1", {id});
    return rows.empty() ? std::nullopt : std::optional(batch_from(rows[0]));
}

bool Store::update_batch(std::string_view id,
                         const std::function<std::vector<ParticipantToken>(BatchRecord&)>& change) {
    return database_->transact(sql::Access::Durable, [&](Transaction& transaction) {
        const auto rows = transaction.query("SELECT " + batch_columns + " FROM batches WHERE id = $1 FOR UPDATE", {id});
        if (rows.empty()) return false;
        BatchRecord record = batch_from(rows[0]);
        for (const auto& [participant, digest] : change(record)) {
            transaction.query("DELETE FROM tokens WHERE batch = $1 AND participant = $2", {id, participant});
            if (digest.empty()) continue;
            transaction.query("INSERT INTO tokens (batch, participant, digest) VALUES ($1, $2, $3)",
                              {id, participant, digest});
        }
        transaction.query(
            "UPDATE batches SET name = $2, manifest = $3, online = $4, revision = revision + 1 WHERE id = $1",
            {id, record.name, record.manifest, record.online ? 1 : 0});
        return true;
    });
}

bool Store::delete_empty_batch(std::string_view id) {
    return database_->transact(sql::Access::Durable, [&](Transaction& transaction) {
        transaction.connection().lock(sql::Lock::Intake, false);
        return transaction.any(R"(
            DELETE FROM batches WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM jobs WHERE batch = $1 AND kind <> 'run')
            RETURNING 1)",
                               {id});
    });
}

std::optional<TokenHolder> Store::find_token(std::string_view digest) {
    const auto rows = database_->query(sql::Access::Read,
                                       "SELECT batch, participant, revision FROM tokens JOIN batches ON batches.id = "
                                       "batch AND online = 1 WHERE digest = $1",
                                       {digest});
    if (rows.empty()) return std::nullopt;
    return TokenHolder{rows[0][0].data, rows[0][1].data, rows[0][2].integer};
}

std::vector<std::string> Store::token_holders(std::string_view batch) {
    std::vector<std::string> names;
    for (sql::Row& row :
         database_->query(sql::Access::Read, "SELECT participant FROM tokens WHERE batch = $1", {batch}))
        names.push_back(std::move(row[0].data));
    return names;
}

std::vector<BatchRecord> Store::list_batches(std::size_t limit, std::string_view after, bool only_online) {
    const std::string statement = R"(
        SELECT id, key, name, '', created_at, online, revision FROM batches
        WHERE online >= $3 AND ($2 = '' OR (created_at, id) < (SELECT created_at, id FROM batches WHERE id = $2))
        ORDER BY created_at DESC, id DESC LIMIT $1)";
    std::vector<BatchRecord> batches;
    for (const auto& row : database_->query(sql::Access::Read, statement, {limit, after, only_online ? 1 : 0}))
        batches.push_back(batch_from(row));
    return batches;
}

void Store::withdraw(std::span<const std::string> ids) {
    database_->transact(sql::Access::Write, [&](Transaction& transaction) {
        for (const std::string& id : ids) transaction.query("UPDATE jobs SET withdrawn = 1 WHERE id = $1", {id});
    });
}

}  // namespace grader
