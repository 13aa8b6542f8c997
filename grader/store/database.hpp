#pragma once

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <type_traits>

#include "grader/store/connection.hpp"

namespace grader {

class Transaction {
public:
    explicit Transaction(sql::Connection& connection) : connection_(connection) {}

    sql::Rows query(const std::string& statement, const sql::Arguments& arguments = {}) {
        return connection_.query(statement, arguments);
    }

    /// Whether a statement gives any row.
    bool any(const std::string& statement, const sql::Arguments& arguments = {}) {
        return !query(statement, arguments).empty();
    }

    /// The first value of a statement that always gives a row.
    sql::Cell value(const std::string& statement, const sql::Arguments& arguments = {}) {
        return query(statement, arguments).at(0).at(0);
    }

    /// Watchers hear of it if the transaction commits.
    void announce(StoreChange::Kind kind, std::string_view job = {}) { changes_.push_back({kind, std::string(job)}); }

    sql::Connection& connection() { return connection_; }
    [[nodiscard]] const std::vector<StoreChange>& changes() const { return changes_; }

private:
    sql::Connection& connection_;
    std::vector<StoreChange> changes_;
};

/// Runs transactions on a few kept connections, which it replaces when they fail. Thread-safe.
class Database {
public:
    using Listener = std::function<void(StoreChange::Kind)>;

    Database(sql::Endpoint endpoint, Duration timeout);

    [[nodiscard]] const sql::Endpoint& endpoint() const { return endpoint_; }

    /// Returns what `work` does, once it is committed. `work` may be run again after a rollback.
    template <typename Work>
    auto transact(sql::Access access, const Work& work) {
        using Result = std::invoke_result_t<Work, Transaction&>;
        if constexpr (std::is_void_v<Result>) {
            run(access, work);
        } else {
            Result result{};
            run(access, [&](Transaction& transaction) { result = work(transaction); });
            return result;
        }
    }

    /// A transaction of one statement.
    sql::Rows query(sql::Access access, const std::string& statement, const sql::Arguments& arguments = {}) {
        return transact(access, [&](Transaction& transaction) { return transaction.query(statement, arguments); });
    }

    /// Set when a write fails for want of the database, as on a full disk.
    std::atomic<bool> write_failed = false;

    /// Lends a connection outside any transaction. `work` may be run again.
    void with_connection(const std::function<void(sql::Connection&)>& work);

    std::shared_ptr<void> watch(const std::string& job, Listener listener);

private:
    void run(sql::Access access, const std::function<void(Transaction&)>& work);
    std::unique_ptr<sql::Connection> borrow();
    void give_back(std::unique_ptr<sql::Connection> connection);
    void tell_listeners(const std::vector<StoreChange>& changes);
    void follow_changes(const std::stop_token& stop);

    const sql::Endpoint endpoint_;
    const Duration timeout_;

    std::mutex pool_mutex_;
    std::condition_variable returned_;
    std::vector<std::unique_ptr<sql::Connection>> idle_;
    std::size_t lent_ = 0;

    /// SQLite has one writer at a time. Threads queue for it here, rather than poll the file's lock.
    bool writing_ = false;
    std::condition_variable writer_done_;

    std::mutex listeners_mutex_;
    std::multimap<std::string, Listener> listeners_;  ///< By job.
    std::jthread follower_;                           ///< Runs from the first watch() on.
};

}  // namespace grader
