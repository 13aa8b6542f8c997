#include "grader/base/identifiers.hpp"
#include "grader/store/database.hpp"

namespace grader {
namespace {

const std::string batch_columns = "id, key, name, manifest, created_at";

BatchRecord batch_from(const sql::Row& row) {
    return {row[0].data, row[1].data, row[2].data, row[3].data, row[4].instant()};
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
                                         ") VALUES ($1, $2, $3, '', now_ms()) RETURNING " + batch_columns,
                                     {new_id(), key, name});
        }
        return batch_from(rows.at(0));
    });
}

void Store::save_batch(std::string_view id, std::string_view name, std::string_view manifest) {
    database_->query(sql::Access::Durable,
                     "INSERT INTO batches (" + batch_columns +
                         ") VALUES ($1, '', $2, $3, now_ms()) ON CONFLICT (id) DO UPDATE SET name = $2, manifest = $3",
                     {id, name, manifest});
}

std::optional<BatchRecord> Store::find_batch(std::string_view id) {
    const auto rows =
        database_->query(sql::Access::Read, "SELECT " + batch_columns + " FROM batches WHERE id = $1", {id});
    return rows.empty() ? std::nullopt : std::optional(batch_from(rows[0]));
}

std::vector<BatchRecord> Store::list_batches(std::size_t limit, std::string_view after) {
    const std::string statement = R"(
        SELECT id, key, name, '', created_at FROM batches
        WHERE $2 = '' OR (created_at, id) < (SELECT created_at, id FROM batches WHERE id = $2)
        ORDER BY created_at DESC, id DESC LIMIT $1)";
    std::vector<BatchRecord> batches;
    for (const auto& row : database_->query(sql::Access::Read, statement, {limit, after}))
        batches.push_back(batch_from(row));
    return batches;
}

void Store::withdraw(std::span<const std::string> ids) {
    database_->transact(sql::Access::Write, [&](Transaction& transaction) {
        for (const std::string& id : ids) transaction.query("UPDATE jobs SET withdrawn = 1 WHERE id = $1", {id});
    });
}

}  // namespace grader
