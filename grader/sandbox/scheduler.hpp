#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <stop_token>

namespace grader {

/// Admits work to a fixed number of slots, first come, first served.
class Scheduler {
public:
    using Clock = std::chrono::steady_clock;

    /// Gives its slots back when destroyed.
    class Slot {
    public:
        Slot(const Slot&) = delete;
        Slot& operator=(const Slot&) = delete;
        ~Slot();

        /// For how long so far other slots were in use too.
        [[nodiscard]] Clock::duration time_shared() const;

        /// Whether someone is waiting for a slot.
        [[nodiscard]] bool has_waiters() const;

    private:
        friend class Scheduler;
        Slot(Scheduler& scheduler, unsigned slots, Clock::duration shared)
            : scheduler_(scheduler), slots_(slots), shared_(shared) {}

        Scheduler& scheduler_;
        unsigned slots_;
        Clock::duration shared_;
    };

    explicit Scheduler(unsigned slots) : slots_(slots), free_(slots) {}

    /// Waits for one slot, or for all of them. Both throw Interrupted on `stop`.
    [[nodiscard]] Slot acquire(const std::stop_token& stop) { return acquire_slots(1, stop); }
    [[nodiscard]] Slot acquire_all(const std::stop_token& stop) { return acquire_slots(slots_, stop); }

private:
    Slot acquire_slots(unsigned count, const std::stop_token& stop);

    /// The total time with more than one slot in use. Call it, with the lock, before `running_` changes.
    Clock::duration update_shared_time();

    const unsigned slots_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    unsigned free_;
    unsigned running_ = 0;
    std::uint64_t next_ticket_ = 0;
    std::deque<std::uint64_t> waiting_;
    Clock::duration shared_{};
    Clock::time_point updated_{};
};

}  // namespace grader
