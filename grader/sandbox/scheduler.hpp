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
        unsigned slots_;  ///< 0 for the spare.
        Clock::duration shared_;
    };

    explicit Scheduler(unsigned slots) : slots_(slots), free_(slots) {}

    /// Waits for one slot, or for all of them. Both throw Interrupted on `stop`.
    [[nodiscard]] Slot acquire(const std::stop_token& stop) { return acquire_slots(false, stop); }
    [[nodiscard]] Slot acquire_all(const std::stop_token& stop) { return acquire_slots(true, stop); }

    /// For brief work that must not wait for other people's programs: a free slot, or else the one spare.
    [[nodiscard]] Slot acquire_soon(const std::stop_token& stop);

private:
    Slot acquire_slots(bool alone, const std::stop_token& stop);

    /// The total time with more than one slot in use. Call it, with the lock, before `running_` changes.
    Clock::duration update_shared_time();

    const unsigned slots_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    unsigned free_;
    unsigned running_ = 0;
    bool spare_taken_ = false;
    bool alone_ = false;  ///< The one who runs has the machine to itself.
    std::uint64_t next_ticket_ = 0;
    std::deque<std::uint64_t> waiting_;
    Clock::duration shared_{};
    Clock::time_point updated_{};
};

}  // namespace grader
