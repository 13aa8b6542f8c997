#include "grader/base/fd.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/store/database.hpp"

namespace grader {
namespace {

constexpr std::size_t bundle_piece_bytes = MiB;

}  // namespace

bool Store::has_bundle(std::string_view key) {
    return !database_->query(sql::Access::Read, "SELECT 1 FROM bundles WHERE key = $1", {key}).empty();
}

void Store::put_bundle(std::string_view key, int file) {
    // The pieces go in under a name of their own, and the last transaction gives them the key.
    const std::string upload = new_id();
    Hasher checksum("bundle 1");
    std::string buffer(bundle_piece_bytes, '\0');
    std::uint64_t pieces = 0;
    while (const std::size_t size = read_at(file, buffer.data(), buffer.size(), pieces * bundle_piece_bytes)) {
        const std::string_view piece(buffer.data(), size);
        checksum.add("piece", piece);
        database_->query(sql::Access::Durable,
                         "INSERT INTO bundle_pieces (upload, number, stored_at, bytes) VALUES ($1, $2, now_ms(), $3)",
                         {upload, pieces++, sql::bytes(piece)});
    }
    database_->transact(sql::Access::Durable, [&](Transaction& transaction) {
        const bool first = transaction.any(R"(
            INSERT INTO bundles (key, upload, pieces, checksum, stored_at) VALUES ($1, $2, $3, $4, now_ms())
            ON CONFLICT DO NOTHING RETURNING key)",
                                           {key, upload, pieces, checksum.hex()});
        if (!first) transaction.query("DELETE FROM bundle_pieces WHERE upload = $1", {upload});
    });
}

bool Store::read_bundle(std::string_view key, int file) {
    const sql::Rows bundle =
        database_->query(sql::Access::Read, "SELECT upload, pieces, checksum FROM bundles WHERE key = $1", {key});
    if (bundle.empty()) return false;
    const std::string& upload = bundle[0][0].data;
    Hasher checksum("bundle 1");
    for (std::int64_t number = 0; number < bundle[0][1].integer; ++number) {
        for (const sql::Row& piece :
             database_->query(sql::Access::Read, "SELECT bytes FROM bundle_pieces WHERE upload = $1 AND number = $2",
                              {upload, number})) {
            checksum.add("piece", piece[0].data);
            write_all(file, piece[0].data);
        }
    }
    if (checksum.hex() == bundle[0][2].data) return true;
    // Without its row, the next daemon that needs the bundle stores it anew.
    database_->query(sql::Access::Write, "DELETE FROM bundles WHERE upload = $1", {upload});
    throw Error("store_damaged", "the bundle " + quote(key) + " in the store " + name() + " was damaged");
}

std::optional<DerivedLimit> Store::find_time_limit(std::string_view problem) {
    const sql::Rows rows = database_->query(
        sql::Access::Read, "SELECT cpu_us, warning FROM time_limits WHERE problem_digest = $1", {problem});
    if (rows.empty()) return std::nullopt;
    return DerivedLimit{Duration(rows[0][0].integer), rows[0][1].data};
}

DerivedLimit Store::agree_on_time_limit(std::string_view problem, const DerivedLimit& offer) {
    database_->query(sql::Access::Durable, "INSERT INTO time_limits VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                     {problem, offer.cpu.count(), offer.warning});
    return find_time_limit(problem).value_or(offer);
}

}  // namespace grader
