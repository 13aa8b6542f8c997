#include <fmt/core.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <unordered_map>

#include "grader/base/files.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/store/connection.hpp"

namespace grader::sql {
namespace {

/// "GRDR", in the file's header.
constexpr std::int64_t sqlite_application_id = 0x47524452;
constexpr std::size_t max_kept_sqlite_statements = 200;

/// Whoever opens the store next reads the whole log.
constexpr std::uint64_t max_log_left = 2 * MiB;

std::string in_sqlite_dialect(std::string statement) {
    // A writer has the whole file to itself, so it needs no row locks.
    static constexpr std::pair<std::string_view, std::string_view> phrases[] = {
        {" FOR UPDATE SKIP LOCKED", ""}, {" FOR UPDATE", ""}, {"BIGSERIAL", "INTEGER"}, {"BYTEA", "BLOB"}, {"$", "?"}};
    for (const auto& [theirs, ours] : phrases) statement = replace_all(statement, theirs, ours);
    return statement;
}

void sqlite_now_ms(sqlite3_context* context, int /*count*/, sqlite3_value** /*arguments*/) {
    sqlite3_result_int64(context, std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1));
}

/// Takes the place of SQLite's lower(), which knows only ASCII, on the two sides of a LIKE.
void sqlite_lower(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
    const unsigned char* text = sqlite3_value_text(arguments[0]);
    const int size = sqlite3_value_bytes(arguments[0]);
    const bool ascii = std::all_of(text, text + size, [](unsigned char byte) { return byte < 0x80; });
    // LIKE itself disregards the case of ASCII letters.
    unsigned char* folded = nullptr;
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    if (ascii || utf8proc_map(text, size, &folded, options) < 0) return sqlite3_result_value(context, arguments[0]);
    sqlite3_result_text(context, reinterpret_cast<char*>(folded), -1, std::free);
}

std::uint64_t size_on_disk(const fs::path& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? static_cast<std::uint64_t>(status.st_size) : 0;
}

Cell sqlite_cell(sqlite3_stmt* statement, int column) {
    Cell cell;
    const int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_INTEGER) {
        cell.type = Argument::Type::Integer;
        cell.integer = sqlite3_column_int64(statement, column);
    } else if (type == SQLITE_FLOAT) {
        cell.type = Argument::Type::Real;
        cell.real = sqlite3_column_double(statement, column);
    } else if (type != SQLITE_NULL) {
        cell.type = type == SQLITE_TEXT ? Argument::Type::Text : Argument::Type::Bytes;
        const auto* data = static_cast<const char*>(sqlite3_column_blob(statement, column));
        if (data != nullptr) cell.data.assign(data, static_cast<std::size_t>(sqlite3_column_bytes(statement, column)));
    }
    return cell;
}

int sqlite_bind(sqlite3_stmt* statement, int index, const Argument& argument) {
    switch (argument.type) {
        case Argument::Type::Integer:
            return sqlite3_bind_int64(statement, index, argument.integer);
        case Argument::Type::Real:
            return sqlite3_bind_double(statement, index, argument.real);
        case Argument::Type::Text: {
            const std::string text = storable_text(argument.data);
            return sqlite3_bind_text64(statement, index, text.c_str(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
        }
        case Argument::Type::Bytes:
            return sqlite3_bind_blob64(statement, index, argument.data.empty() ? "" : argument.data.data(),
                                       argument.data.size(), SQLITE_STATIC);
        case Argument::Type::Null:
            break;
    }
    return sqlite3_bind_null(statement, index);
}

class SqliteConnection final : public Connection {
public:
    SqliteConnection(fs::path path, const StoreSettings& settings) : path_(std::move(path)), settings_(settings) {
        const bool has_log = size_on_disk(log_path()) > 0;
        // Reading through the log means making files beside the store, which one on a read-only medium cannot do.
        read_only_ = access(path_.c_str(), W_OK) != 0 || access(path_.parent_path().c_str(), W_OK) != 0;
        std::string uri = "file:";
        for (const char byte : path_.string()) uri += byte == '/' ? "/" : "%" + to_hex({&byte, 1});
        if (read_only_ && !has_log) uri += "?immutable=1";
        sqlite3* opened = nullptr;
        const int mode = read_only_ ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
        const int status = sqlite3_open_v2(uri.c_str(), &opened, mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
        database_.reset(opened);
        check(status);
        // Closing moves the log into the file, and a store that we refuse must stay as it is.
        sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log ? 1 : 0, nullptr);
        sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_FKEY, 1, nullptr);
        sqlite3_busy_handler(opened, wait_for_lock, this);
        check(sqlite3_create_function(opened, "now_ms", 0, SQLITE_UTF8, nullptr, sqlite_now_ms, nullptr, nullptr));
        check(sqlite3_create_function(opened, "lower", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nullptr, sqlite_lower,
                                      nullptr, nullptr));
        check_signature();
    }

    ~SqliteConnection() override {
        if (settings_.leave_log && size_on_disk(log_path()) < max_log_left) {
            sqlite3_db_config(database_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
        }
    }

    void begin(Access access) override {
        if (writes(access) && !std::exchange(has_written_, true)) {
            close_cleanly();
            run_script("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 16777216");
        }
        query(writes(access) ? "BEGIN IMMEDIATE" : "BEGIN", {});
    }

    void commit(std::span<const StoreChange> /*changes*/) override { query("COMMIT", {}); }

    /// What "PRAGMA synchronous = FULL" adds to a commit, but without holding the lock.
    void flush() override {
        sqlite3_file* log = nullptr;
        check(sqlite3_file_control(database_.get(), "main", SQLITE_FCNTL_JOURNAL_POINTER, &log));
        // Without an open log, the commit went through a rollback journal and was flushed.
        if (log == nullptr || log->pMethods == nullptr) return;
        if (log->pMethods->xSync(log, SQLITE_SYNC_NORMAL) != SQLITE_OK) {
            throw StoreUnavailable("cannot flush " + log_path() + " to disk");
        }
    }

    bool rollback() noexcept override {
        return sqlite3_get_autocommit(database_.get()) != 0 ||
               sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr) == SQLITE_OK;
    }

    Rows query(const std::string& text, const Arguments& arguments) override {
        const std::unique_ptr<sqlite3_stmt, Resetter> statement(prepared(text));
        int index = 0;
        for (const Argument& argument : arguments) check(sqlite_bind(statement.get(), ++index, argument));
        Rows rows;
        int status = SQLITE_OK;
        while ((status = sqlite3_step(statement.get())) == SQLITE_ROW) {
            Row& row = rows.emplace_back();
            const int columns = sqlite3_column_count(statement.get());
            for (int column = 0; column < columns; ++column) row.push_back(sqlite_cell(statement.get(), column));
        }
        if (status != SQLITE_DONE) check(status);
        return rows;
    }

    void run_script(const std::string& script) override {
        check(sqlite3_exec(database_.get(), in_sqlite_dialect(script).c_str(), nullptr, nullptr, nullptr));
    }

    void lock(Lock /*lock*/, bool /*shared*/) override {}

    int schema_version() override {
        const std::int64_t version = number("PRAGMA user_version");
        const bool ours = number("PRAGMA application_id") == sqlite_application_id && version > 0;
        if (ours) return static_cast<int>(version);
        if (version == 0 && number("SELECT count(*) FROM sqlite_master") == 0) return 0;
        throw InputError("store_damaged", path_.string() + " is not a store of grader's; it was left as it is");
    }

    void accept() override {
        if (size_on_disk(path_) <= settings_.checked_bytes) {
            const std::string finding = query("PRAGMA quick_check(1)", {}).at(0).at(0).data;
            if (finding != "ok") throw damaged(split(finding, '\n').back());
        }
        close_cleanly();
        if (read_only_ || query("PRAGMA journal_mode", {}).at(0).at(0).data == "wal") return;
        run_script("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL");
    }

    void start_schema() override { run_script(fmt::format("PRAGMA application_id = {}", sqlite_application_id)); }
    void set_schema_version(int version) override { run_script(fmt::format("PRAGMA user_version = {}", version)); }

    bool reclaim_space() override {
        const std::int64_t before = number("PRAGMA freelist_count");
        run_script("PRAGMA incremental_vacuum(2000)");
        const std::int64_t after = number("PRAGMA freelist_count");
        return after > 0 && after < before;
    }

    std::vector<StoreChange> await_changes() override {
        if (data_version_) std::this_thread::sleep_for(std::chrono::milliseconds(100));
        const std::int64_t version = number("PRAGMA data_version");
        return std::vector<StoreChange>(std::exchange(data_version_, version) == version ? 0 : 1);
    }

private:
    struct Closer {
        void operator()(sqlite3* database) const { sqlite3_close(database); }
        void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
    };
    struct Resetter {
        void operator()(sqlite3_stmt* statement) const {
            sqlite3_reset(statement);
            sqlite3_clear_bindings(statement);
        }
    };

    /// SQLite's own handler sleeps up to 100 ms at a time, and so loses to a busy daemon again and again.
    static int wait_for_lock(void* connection, int tries) {
        auto& self = *static_cast<SqliteConnection*>(connection);
        const auto now = std::chrono::steady_clock::now();
        if (tries == 0) self.waiting_since_ = now;
        if (now - self.waiting_since_ >= self.settings_.timeout) return 0;
        std::this_thread::sleep_for(std::chrono::microseconds(std::min(100 + 50 * tries, 2000)));
        return 1;
    }

    /// SQLite itself misses a wrong one if the file has a single byte, or if the log holds a newer first page.
    void check_signature() {
        if (size_on_disk(path_) == 0) return;
        sqlite3_file* file = nullptr;
        check(sqlite3_file_control(database_.get(), "main", SQLITE_FCNTL_FILE_POINTER, &file));
        char start[16] = {};
        file->pMethods->xRead(file, start, sizeof start, 0);
        if (std::memcmp(start, "SQLite format 3", sizeof start) != 0) throw damaged("it is not a database");
    }

    /// So that a store nobody has open is one file, which can be copied.
    void close_cleanly() { sqlite3_db_config(database_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr); }

    [[nodiscard]] std::string log_path() const { return path_.string() + "-wal"; }

    std::int64_t number(const std::string& statement) { return query(statement, {}).at(0).at(0).integer; }

    sqlite3_stmt* prepared(const std::string& text) {
        if (const auto found = statements_.find(text); found != statements_.end()) return found->second.get();
        if (statements_.size() >= max_kept_sqlite_statements) statements_.clear();
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v2(database_.get(), in_sqlite_dialect(text).c_str(), -1, &statement, nullptr));
        statements_[text].reset(statement);
        return statement;
    }

    [[nodiscard]] InputError damaged(std::string_view finding) const {
        return {"store_damaged",
                fmt::format("the store {} is damaged ({}) and was left as it is; move it away to start "
                            "a new one",
                            path_.string(), finding)};
    }

    void check(int status) const {
        if (status == SQLITE_OK) return;
        const std::string cause = sqlite3_errmsg(database_.get());
        if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) throw damaged(cause);
        if (status == SQLITE_BUSY || status == SQLITE_PROTOCOL) {
            throw TryAgain("the store " + path_.string() + " stays locked by another process");
        }
        const std::string message = "cannot use the store " + path_.string() + ": " + cause;
        if (status == SQLITE_FULL || status == SQLITE_IOERR) throw StoreUnavailable(message);
        throw Error("store_failed", message);
    }

    const fs::path path_;
    const StoreSettings settings_;
    bool read_only_ = false;
    bool has_written_ = false;
    std::optional<std::int64_t> data_version_;
    std::chrono::steady_clock::time_point waiting_since_;
    std::unique_ptr<sqlite3, Closer> database_;
    std::unordered_map<std::string, std::unique_ptr<sqlite3_stmt, Closer>> statements_;
};

/// Only its owner may read a new store, which holds people's sources.
void create_store_file(const fs::path& path) {
    try {
        make_directories(path.parent_path(), 0700);
        // Unlike open() and close(), this cannot drop a lock that another thread has taken on the file.
        if (mknod(path.c_str(), S_IFREG | 0600, 0) != 0 && errno != EEXIST) throw_errno("make the store", path);
    } catch (const Error& error) {
        throw Error("store_failed", error.what());
    }
}

}  // namespace

Endpoint sqlite_endpoint(const fs::path& path, const StoreSettings& settings) {
    fs::path file = fs::absolute(path);
    std::error_code failure;
    if (fs::status(file, failure).type() == fs::file_type::not_found && file.has_filename()) {
        if (!settings.create) throw InputError("store_not_found", "there is no store at " + file.string());
        create_store_file(file);
    }
    if (fs::is_directory(file, failure) || !file.has_filename()) {
        throw InputError("bad_store", "a store is a file, but " + file.string() + " names a folder");
    }
    if (access(file.c_str(), R_OK) != 0) {
        throw Error("store_failed",
                    "cannot read the store " + file.string() + ": " + std::generic_category().message(errno));
    }
    if (!fs::is_regular_file(file)) throw InputError("bad_store", file.string() + " is not a regular file");
    file = fs::canonical(file);
    return {file.string(), false, [file, settings] { return std::make_unique<SqliteConnection>(file, settings); }};
}

}  // namespace grader::sql
