#include "grader/store/database.hpp"

#include <utility>

#include "grader/base/log.hpp"

namespace grader {
namespace {

/// For each process, so that a PostgreSQL server's default of 100 goes a long way.
constexpr std::size_t max_connections = 8;

}  // namespace

Database::Database(sql::Endpoint endpoint, Duration timeout) : endpoint_(std::move(endpoint)), timeout_(timeout) {}

std::unique_ptr<sql::Connection> Database::borrow() {
    std::unique_lock lock(pool_mutex_);
    if (!returned_.wait_for(lock, timeout_, [&] { return lent_ < max_connections; })) {
        throw StoreUnavailable("the store " + endpoint_.name + " does not answer in time");
    }
    ++lent_;
    if (idle_.empty()) return nullptr;
    std::unique_ptr<sql::Connection> connection = std::move(idle_.back());
    idle_.pop_back();
    return connection;
}

void Database::give_back(std::unique_ptr<sql::Connection> connection) {
    if (connection && !connection->rollback()) connection.reset();
    const std::lock_guard lock(pool_mutex_);
    if (connection) {
        idle_.push_back(std::move(connection));
    } else {
        // What ended one connection, such as a restart, has most likely ended the others.
        idle_.clear();
    }
    --lent_;
    returned_.notify_one();
}

void Database::with_connection(const std::function<void(sql::Connection&)>& work) {
    const auto deadline = std::chrono::steady_clock::now() + timeout_;
    for (int tries = 0;; ++tries) {
        try {
            std::unique_ptr<sql::Connection> connection = borrow();
            const std::shared_ptr<void> returning(nullptr, [&](void*) { give_back(std::move(connection)); });
            if (!connection) connection = endpoint_.connect();
            return work(*connection);
        } catch (const sql::TryAgain&) {
            if (std::chrono::steady_clock::now() >= deadline) throw;
            std::this_thread::sleep_for(std::chrono::milliseconds(std::min(tries, 50)));
        }
    }
}

void Database::run(sql::Access access, const std::function<void(Transaction&)>& work) try {
    bool sole_writer = !endpoint_.networked && sql::writes(access);
    if (sole_writer) {
        std::unique_lock lock(pool_mutex_);
        if (!writer_done_.wait_for(lock, timeout_, [&] { return !writing_; })) {
            throw StoreUnavailable("the store " + endpoint_.name + " stays locked by another writer");
        }
        writing_ = true;
    }
    const auto yield = [&] {
        if (!std::exchange(sole_writer, false)) return;
        const std::lock_guard lock(pool_mutex_);
        writing_ = false;
        writer_done_.notify_one();
    };
    const std::shared_ptr<void> yielding(nullptr, [&](void*) { yield(); });
    std::vector<StoreChange> changes;
    with_connection([&](sql::Connection& connection) {
        Transaction transaction(connection);
        connection.begin(access);
        work(transaction);
        connection.commit(transaction.changes());
        yield();
        if (access == sql::Access::Durable || access == sql::Access::Bulk) connection.flush();
        changes = transaction.changes();
    });
    if (!endpoint_.networked) tell_listeners(changes);
} catch (const StoreUnavailable&) {
    if (sql::writes(access)) write_failed = true;
    throw;
}

std::shared_ptr<void> Database::watch(const std::string& job, Listener listener) {
    const std::lock_guard lock(listeners_mutex_);
    if (!follower_.joinable()) follower_ = std::jthread([this](const std::stop_token& stop) { follow_changes(stop); });
    return {nullptr, [this, entry = listeners_.emplace(job, std::move(listener))](void*) {
                const std::lock_guard leaving(listeners_mutex_);
                listeners_.erase(entry);
            }};
}

void Database::tell_listeners(const std::vector<StoreChange>& changes) {
    for (const auto& [kind, job] : changes) {
        const std::lock_guard lock(listeners_mutex_);
        auto [at, end] = listeners_.equal_range(job);
        if (kind == StoreChange::Kind::Unknown) std::tie(at, end) = std::pair(listeners_.begin(), listeners_.end());
        for (; at != end; ++at) at->second(kind);
    }
}

void Database::follow_changes(const std::stop_token& stop) {
    std::unique_ptr<sql::Connection> connection;
    auto polled = std::chrono::steady_clock::now();
    while (!stop.stop_requested()) {
        std::vector<StoreChange> changes;
        try {
            if (!connection) connection = endpoint_.connect();
            changes = connection->await_changes();
        } catch (const Error& error) {
            log::debug(std::string("not watching the store for now: ") + error.what());
            connection.reset();
            std::this_thread::sleep_for(std::chrono::milliseconds(250));
        }
        if (const auto now = std::chrono::steady_clock::now(); now - polled >= std::chrono::milliseconds(750)) {
            changes.emplace_back();
            polled = now;
        }
        tell_listeners(changes);
    }
}

}  // namespace grader
