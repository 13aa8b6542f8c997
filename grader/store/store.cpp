#include "grader/store/store.hpp"

#include "grader/base/host.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/store/schema.hpp"

namespace grader {
namespace {

sql::Endpoint endpoint_at(const std::string& location, const StoreSettings& settings) {
    if (is_postgres_url(location)) return sql::postgres_endpoint(location, settings);
    // A mistyped URL must not become a file's name, nor be repeated with its password.
    const std::string lower = to_lower(location);
    if (lower.find("://") != std::string::npos || lower.find("password=") != std::string::npos ||
        lower.starts_with("postgresql:") || lower.starts_with("postgres:")) {
        throw InputError("bad_store", "a store is the path of a file, or a URL that starts with postgresql://");
    }
    return sql::sqlite_endpoint(location.empty() ? data_directory() / "store.sqlite3" : fs::path(location), settings);
}

}  // namespace

bool is_postgres_url(std::string_view location) {
    return location.starts_with("postgresql://") || location.starts_with("postgres://");
}

Store::Store(const std::string& location, const StoreSettings& settings)
    : settings_(settings), database_(std::make_unique<Database>(endpoint_at(location, settings), settings.timeout)) {
    migrate(*database_, schema_migrations(), settings.create);
}

Store::~Store() = default;

const std::string& Store::name() const {
    return database_->endpoint().name;
}

bool Store::networked() const {
    return database_->endpoint().networked;
}

void Store::check_writable() {
    // On a full disk, a small write may still fit in the room that the database has already.
    const bool suspect = database_->write_failed;
    database_->query(sql::Access::Write,
                     "INSERT INTO write_probe VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET filler = excluded.filler",
                     {random_hex(suspect ? 64 * KiB : 8)});
    if (suspect) database_->write_failed = false;
}

std::shared_ptr<void> Store::watch(const std::string& job, std::function<void(StoreChange::Kind)> listener) {
    return database_->watch(job, std::move(listener));
}

}  // namespace grader
