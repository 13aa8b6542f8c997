#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <variant>

#include "grader/store/store.hpp"

/// The thin layer under which SQLite and PostgreSQL differ. Statements are written once, in PostgreSQL's dialect.
namespace grader::sql {

/// A statement's $1, $2 and so on. It refers to the text that it was made from.
struct Argument {
    enum class Type { Null, Integer, Real, Text, Bytes };

    Argument() = default;
    template <std::integral Number>
    Argument(Number value) : type(Type::Integer), integer(static_cast<std::int64_t>(value)) {}
    Argument(double value) : type(Type::Real), real(value) {}
    Argument(const std::optional<double>& value) : type(value ? Type::Real : Type::Null), real(value.value_or(0)) {}
    Argument(Instant value) : Argument(value.time_since_epoch().count()) {}
    Argument(std::string_view value) : type(Type::Text), data(value) {}
    Argument(const std::string& value) : Argument(std::string_view(value)) {}

    Type type = Type::Null;
    std::int64_t integer = 0;
    double real = 0;
    std::string_view data;
};

/// Kept exactly, unlike text, in which NUL and invalid UTF-8 become U+FFFD.
Argument bytes(std::string_view data);
std::string storable_text(std::string_view text);

using Arguments = std::vector<Argument>;

/// Appends an argument and returns its placeholder.
std::string bind(Arguments& arguments, Argument argument);

/// Likewise for a list, as in "($3, $4)".
template <typename Values>
std::string bind_list(Arguments& arguments, const Values& values) {
    std::string list;
    for (const auto& value : values) list += (list.empty() ? "(" : ", ") + sql::bind(arguments, value);
    return list.empty() ? "(NULL)" : list + ")";
}

/// One value of a result. A null reads as zero or as empty.
struct Cell {
    Argument::Type type = Argument::Type::Null;
    std::int64_t integer = 0;
    double real = 0;
    std::string data;

    [[nodiscard]] bool null() const { return type == Argument::Type::Null; }
    [[nodiscard]] std::uint64_t count() const { return static_cast<std::uint64_t>(integer); }
    [[nodiscard]] Instant instant() const { return Instant(std::chrono::milliseconds(integer)); }
    [[nodiscard]] Argument argument() const;
};

using Row = std::vector<Cell>;
using Rows = std::vector<Row>;

enum class Access {
    Read,     ///< Sees one moment.
    Write,    ///< Survives a crash of the process.
    Durable,  ///< Survives a power cut.
    Bulk,     ///< Durable, and may take any time.
    BulkRead,
};

constexpr bool writes(Access access) {
    return access != Access::Read && access != Access::BulkRead;
}

/// What transactions agree to take turns at.
enum class Lock { Schema = 1, Intake, Batches };

/// The transaction did not happen, and may well succeed on another connection.
class TryAgain : public StoreUnavailable {
public:
    using StoreUnavailable::StoreUnavailable;
};

/// For one thread at a time. Destroying it rolls back.
class Connection {
public:
    virtual ~Connection() = default;

    virtual void begin(Access access) = 0;

    /// Tells other processes of `changes` too, if the database can.
    virtual void commit(std::span<const StoreChange> changes) = 0;

    /// Returns once the last commit is on disk. Others may write meanwhile, so that one flush serves several.
    virtual void flush() = 0;

    /// False if the connection is of no more use.
    virtual bool rollback() noexcept = 0;

    /// One statement. now_ms() is the database's clock.
    virtual Rows query(const std::string& statement, const Arguments& arguments) = 0;

    /// Several statements, with no arguments or results.
    virtual void run_script(const std::string& script) = 0;

    /// Held until the transaction, which must write, ends.
    virtual void lock(Lock lock, bool shared) = 0;

    /// 0 for an empty database. Throws InputError if it holds something other than a store.
    virtual int schema_version() = 0;

    /// Called outside a transaction once the store is known to be usable, and before it is written to.
    virtual void accept() = 0;

    /// Called within the migration.
    virtual void start_schema() = 0;
    virtual void set_schema_version(int version) = 0;

    /// Gives some free space back to the file system, within a transaction. True if there is more.
    virtual bool reclaim_space() = 0;

    /// Waits up to a quarter of a second and returns what other connections have changed since the last call.
    virtual std::vector<StoreChange> await_changes() = 0;
};

/// Where a store is, and how to reach it.
struct Endpoint {
    std::string name;  ///< Without a password.
    bool networked = false;
    std::function<std::unique_ptr<Connection>()> connect;
};

Endpoint sqlite_endpoint(const fs::path& path, const StoreSettings& settings);
Endpoint postgres_endpoint(const std::string& url, const StoreSettings& settings);

}  // namespace grader::sql
