#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>

#include "grader/store/store.hpp"

namespace grader {

/// A notification that is kept until one waiter has taken it.
class Wakeup {
public:
    void notify();

    /// Whether it was notified before `time` passed or `stop` asked.
    bool wait(Duration time, const std::stop_token& stop);

private:
    std::mutex mutex_;
    std::condition_variable_any changed_;
    bool notified_ = false;
};

/// Hands the store's changes to those who wait for them, so that a process watches its store once.
class ChangeFeed {
public:
    using Listener = std::function<void(StoreChange::Kind)>;

    /// While it lives, `listener` hears of one job's changes, or of newly queued jobs if `job` is empty, and of
    /// Unknown.
    class Subscription {
    public:
        Subscription(ChangeFeed& feed, const std::string& job, Listener listener);
        Subscription(const Subscription&) = delete;
        Subscription& operator=(const Subscription&) = delete;
        ~Subscription();

    private:
        ChangeFeed& feed_;
        std::multimap<std::string, Listener>::iterator place_;
    };

    explicit ChangeFeed(Store& store);

private:
    void announce(const StoreChange& change);

    std::mutex mutex_;
    std::multimap<std::string, Listener> listeners_;
    std::jthread watcher_;
};

}  // namespace grader
