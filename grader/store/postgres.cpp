#include <fmt/core.h>
#include <poll.h>

#include <bit>
#include <cerrno>
#include <unordered_map>

#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/store/connection.hpp"
#include "grader/store/libpq.hpp"
#include "grader/store/postgres_url.hpp"

namespace grader::sql {
namespace {

/// The server's fixed numbers for its types.
enum PostgresType : Oid { pg_unknown = 0, pg_bytea = 17, pg_int8 = 20, pg_text = 25, pg_float8 = 701 };

constexpr int advisory_lock_class = 0x47524452;
constexpr std::size_t max_prepared_statements = 200;

/// A notification is one of these letters, by StoreChange::Kind, and then the job's id.
constexpr std::string_view change_letters = "qpfu";

/// A frozen process must not keep its locks. The queue grows and drains faster than the planner's statistics follow,
/// so the planner is kept to the indexes.
constexpr const char* session_settings = R"(
    SET search_path = grader; SET lock_timeout = {}; SET idle_in_transaction_session_timeout = 5000;
    SET default_transaction_isolation = 'read committed';
    SET enable_seqscan = off; SET enable_sort = off; SET jit = off)";

constexpr const char* postgres_preamble = R"(
    CREATE TABLE schema_version (version BIGINT NOT NULL);
    INSERT INTO schema_version VALUES (0);
    CREATE FUNCTION now_ms() RETURNS BIGINT LANGUAGE SQL STABLE
        AS 'SELECT CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)')";

std::string big_endian(std::uint64_t value) {
    std::string encoded;
    for (int shift = 56; shift >= 0; shift -= 8) encoded += static_cast<char>(value >> shift);
    return encoded;
}

/// A statement's arguments in the protocol's binary form.
struct WireArguments {
    explicit WireArguments(const Arguments& arguments) : formats(arguments.size(), 1) {
        encoded.reserve(arguments.size());
        for (const Argument& argument : arguments) {
            switch (argument.type) {
                case Argument::Type::Null:
                    add(pg_unknown, {});
                    break;
                case Argument::Type::Integer:
                    add(pg_int8, encoded.emplace_back(big_endian(static_cast<std::uint64_t>(argument.integer))));
                    break;
                case Argument::Type::Real:
                    add(pg_float8, encoded.emplace_back(big_endian(std::bit_cast<std::uint64_t>(argument.real))));
                    break;
                case Argument::Type::Text:
                    add(pg_text, encoded.emplace_back(storable_text(argument.data)));
                    break;
                case Argument::Type::Bytes:
                    add(pg_bytea, argument.data.empty() ? "" : argument.data);
                    break;
            }
        }
    }

    void add(Oid type, std::string_view value) {
        types.push_back(type);
        values.push_back(value.data());
        lengths.push_back(static_cast<int>(value.size()));
    }

    std::vector<std::string> encoded;
    std::vector<Oid> types;
    std::vector<const char*> values;
    std::vector<int> lengths;
    std::vector<int> formats;
};

/// Every result that is not text, bytes or a real number is an integer of some width.
Cell postgres_cell(Oid type, std::string_view value) {
    if (type == pg_text) return {.type = Argument::Type::Text, .data = std::string(value)};
    if (type == pg_bytea) return {.type = Argument::Type::Bytes, .data = std::string(value)};
    std::uint64_t bits = !value.empty() && (value[0] & 0x80) != 0 ? ~std::uint64_t{0} : 0;
    for (const unsigned char byte : value) bits = bits << 8 | byte;
    if (type == pg_float8) return {.type = Argument::Type::Real, .real = std::bit_cast<double>(bits)};
    return {.type = Argument::Type::Integer, .integer = static_cast<std::int64_t>(bits)};
}

class PostgresConnection final : public Connection {
public:
    PostgresConnection(const PostgresAddress& address, Duration timeout)
        : name_(address.name), timeout_ms_(static_cast<int>(timeout / std::chrono::milliseconds(1))) {
        std::vector<const char*> keywords;
        std::vector<const char*> values;
        for (const auto& [keyword, value] : address.options) {
            keywords.push_back(keyword.c_str());
            values.push_back(value.c_str());
        }
        keywords.push_back(nullptr);
        values.push_back(nullptr);
        link_.reset(LIBPQ(PQconnectdbParams)(keywords.data(), values.data(), 0));
        if (LIBPQ(PQstatus)(link_.get()) != CONNECTION_OK) throw StoreUnavailable(unreachable());
        LIBPQ(PQsetNoticeProcessor)
        (
            link_.get(), [](void*, const char*) {}, nullptr);
        const char* reported = LIBPQ(PQparameterStatus)(link_.get(), "server_encoding");
        if (const std::string encoding = reported ? reported : "UTF8"; encoding != "UTF8" && encoding != "SQL_ASCII") {
            throw InputError("bad_store", "the database " + name_ + " must have the encoding UTF8, not " + encoding);
        }
        execute(fmt::format(session_settings, timeout_ms_));
    }

    void begin(Access access) override {
        std::string script = writes(access) ? "BEGIN" : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
        if (access == Access::Write) script += "; SET LOCAL synchronous_commit = off";
        const bool bulk = access == Access::Bulk || access == Access::BulkRead;
        if (bulk) script += "; SET LOCAL idle_in_transaction_session_timeout = 0";
        execute(script);
        no_timeout_ = bulk;
    }

    void commit(std::span<const StoreChange> changes) override {
        try {
            execute("COMMIT");
        } catch (const TryAgain& error) {
            // It may have happened, so it must not be repeated.
            throw StoreUnavailable(error.what());
        }
        if (changes.empty()) return;
        // Transactions that notify commit one at a time, so this is kept out of the one that waits for the disk.
        std::string notices;
        for (const StoreChange& change : changes) {
            notices += change_letters[static_cast<std::size_t>(change.kind)] + change.job + " ";
        }
        try {
            query("SELECT pg_notify('grader', notice) FROM unnest(string_to_array($1, ' ')) notice", {trim(notices)});
        } catch (const Error& error) {
            log::debug(std::string("others will learn of a change by polling: ") + error.what());
        }
    }

    void flush() override {}

    bool rollback() noexcept override {
        no_timeout_ = false;
        const PGTransactionStatusType status = LIBPQ(PQtransactionStatus)(link_.get());
        if (status != PQTRANS_INTRANS && status != PQTRANS_INERROR) return status == PQTRANS_IDLE;
        try {
            execute("ROLLBACK");
            return true;
        } catch (const std::exception&) {
            return false;
        }
    }

    Rows query(const std::string& statement, const Arguments& arguments) override {
        const WireArguments wire(arguments);
        const int count = static_cast<int>(arguments.size());
        const std::string* name = prepared(statement, wire);
        const Result result = await_result(
            name != nullptr
                ? LIBPQ(PQsendQueryPrepared)(link_.get(), name->c_str(), count, wire.values.data(), wire.lengths.data(),
                                             wire.formats.data(), 1)
                : LIBPQ(PQsendQueryParams)(link_.get(), statement.c_str(), count, wire.types.data(), wire.values.data(),
                                           wire.lengths.data(), wire.formats.data(), 1));
        Rows rows(static_cast<std::size_t>(LIBPQ(PQntuples)(result.get())));
        const int columns = LIBPQ(PQnfields)(result.get());
        for (int index = 0; Row & row : rows) {
            for (int column = 0; column < columns; ++column) {
                const std::string_view value(LIBPQ(PQgetvalue)(result.get(), index, column),
                                             static_cast<std::size_t>(LIBPQ(PQgetlength)(result.get(), index, column)));
                const bool null = LIBPQ(PQgetisnull)(result.get(), index, column) != 0;
                row.push_back(null ? Cell() : postgres_cell(LIBPQ(PQftype)(result.get(), column), value));
            }
            ++index;
        }
        return rows;
    }

    void run_script(const std::string& script) override { execute(script); }

    void lock(Lock lock, bool shared) override {
        execute(fmt::format("SELECT pg_advisory_xact_lock{}({}, {})", shared ? "_shared" : "", advisory_lock_class,
                            static_cast<int>(lock)));
    }

    int schema_version() override {
        const Rows tables =
            query("SELECT tablename = 'schema_version' FROM pg_tables WHERE schemaname = 'grader' ORDER BY 1 DESC", {});
        if (tables.empty()) return 0;
        const Rows versions = tables[0][0].integer != 0 ? query("SELECT version FROM schema_version", {}) : Rows();
        if (versions.size() == 1 && versions[0][0].integer > 0) return static_cast<int>(versions[0][0].integer);
        throw InputError("store_damaged",
                         "the schema 'grader' in " + name_ + " is not a store of grader's; it was left as it is");
    }

    void accept() override {}

    void start_schema() override {
        // An administrator may have made it for a user who has no right to.
        if (query("SELECT 1 FROM pg_namespace WHERE nspname = 'grader'", {}).empty()) execute("CREATE SCHEMA grader");
        execute(postgres_preamble);
    }

    void set_schema_version(int version) override { query("UPDATE schema_version SET version = $1", {version}); }

    bool reclaim_space() override { return false; }

    std::vector<StoreChange> await_changes() override {
        if (!std::exchange(listening_, true)) {
            execute("LISTEN grader");
            return {StoreChange{}};
        }
        receive(250);
        std::vector<StoreChange> changes;
        while (PGnotify* notice = LIBPQ(PQnotifies)(link_.get())) {
            if (const std::size_t kind = change_letters.find(notice->extra[0]); kind != std::string_view::npos) {
                changes.push_back({static_cast<StoreChange::Kind>(kind), notice->extra + 1});
            }
            LIBPQ(PQfreemem)(notice);
        }
        return changes;
    }

private:
    using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

    void execute(const std::string& script) { await_result(LIBPQ(PQsendQuery)(link_.get(), script.c_str())); }

    /// The statement's name on the server; null if too many have one.
    const std::string* prepared(const std::string& statement, const WireArguments& wire) {
        std::string key = statement;
        for (const Oid type : wire.types) key += " " + std::to_string(type);
        if (const auto found = statements_.find(key); found != statements_.end()) return &found->second;
        if (statements_.size() >= max_prepared_statements) return nullptr;
        const std::string name = "s" + std::to_string(statements_.size());
        await_result(LIBPQ(PQsendPrepare)(link_.get(), name.c_str(), statement.c_str(),
                                          static_cast<int>(wire.types.size()), wire.types.data()));
        return &(statements_[key] = name);
    }

    /// False if nothing came in time.
    bool receive(int timeout_ms) {
        pollfd socket{LIBPQ(PQsocket)(link_.get()), POLLIN, 0};
        if (socket.fd >= 0 && poll(&socket, 1, timeout_ms) == 0) return false;
        if (LIBPQ(PQconsumeInput)(link_.get()) == 0) throw TryAgain(unreachable());
        return true;
    }

    /// The last result of what was just sent. Throws if that is a failure.
    Result await_result(int sent) {
        if (sent == 0) throw TryAgain(unreachable());
        Result last(nullptr, LIBPQ(PQclear));
        while (true) {
            while (LIBPQ(PQisBusy)(link_.get()) != 0) {
                if (!receive(no_timeout_ ? -1 : timeout_ms_ + 1000)) {
                    throw StoreUnavailable("the store " + name_ + " does not answer in time");
                }
            }
            PGresult* next = LIBPQ(PQgetResult)(link_.get());
            if (next == nullptr) break;
            last.reset(next);
        }
        if (LIBPQ(PQstatus)(link_.get()) != CONNECTION_OK) throw TryAgain(unreachable());
        if (LIBPQ(PQresultStatus)(last.get()) == PGRES_FATAL_ERROR) fail(last.get());
        return last;
    }

    [[noreturn]] void fail(const PGresult* result) const {
        const auto field = [&](int code) {
            const char* value = LIBPQ(PQresultErrorField)(result, code);
            return std::string(value != nullptr ? value : "");
        };
        const std::string state = field(PG_DIAG_SQLSTATE);
        const std::string message = "cannot use the store " + name_ + ": " + field(PG_DIAG_MESSAGE_PRIMARY);
        // A deadlock, a lost connection or a shutdown.
        if (state.starts_with("40") || state.starts_with("08") || state.starts_with("57P")) throw TryAgain(message);
        // No disk or memory, a time limit, a read-only standby, or failing storage.
        for (const std::string_view passing : {"53", "55P03", "57", "25006", "25P03", "58"}) {
            if (state.starts_with(passing)) throw StoreUnavailable(message);
        }
        throw Error(state == "XX001" || state == "XX002" ? "store_damaged" : "store_failed", message);
    }

    [[nodiscard]] std::string unreachable() const {
        const std::string_view cause = split(LIBPQ(PQerrorMessage)(link_.get()), '\n').front();
        return fmt::format("cannot reach the store {}: {}", name_, trim(cause));
    }

    const std::string name_;
    const int timeout_ms_;
    std::unique_ptr<PGconn, decltype(&PQfinish)> link_{nullptr, LIBPQ(PQfinish)};
    std::unordered_map<std::string, std::string> statements_;
    bool no_timeout_ = false;
    bool listening_ = false;
};

}  // namespace

Endpoint postgres_endpoint(const std::string& url, const StoreSettings& settings) {
    PostgresAddress address = parse_postgres_url(url);
    const auto seconds = std::max<std::int64_t>(2, settings.timeout / std::chrono::seconds(2));
    address.options["client_encoding"] = "UTF8";
    address.options.insert({{"connect_timeout", std::to_string(seconds)},
                            {"fallback_application_name", "grader"},
                            {"keepalives_idle", "10"},
                            {"keepalives_interval", "5"},
                            {"tcp_user_timeout", "20000"}});
    return {address.name, true,
            [address, timeout = settings.timeout] { return std::make_unique<PostgresConnection>(address, timeout); }};
}

}  // namespace grader::sql
