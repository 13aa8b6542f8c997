#pragma once

#include <condition_variable>
#include <utility>

#include "grader/base/units.hpp"

namespace grader {

/// A notification that is kept until one waiter has taken it.
class Wakeup {
public:
    void notify() {
        const std::lock_guard lock(mutex_);
        notified_ = true;
        changed_.notify_all();
    }

    /// Whether it was notified before `time` passed or `stop` asked.
    bool wait(Duration time, const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, stop, time, [this] { return notified_; });
        return std::exchange(notified_, false);
    }

private:
    std::mutex mutex_;
    std::condition_variable_any changed_;
    bool notified_ = false;
};

}  // namespace grader
