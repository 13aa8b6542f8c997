#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <stop_token>

namespace grader {

/// Admits work to a fixed number of slots, first come, first served.
class Turns {
public:
    using Clock = std::chrono::steady_clock;

    /// Gives its slots back when destroyed.
    class Turn {
    public:
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn();

        /// For how long so far other turns ran beside this one.
        [[nodiscard]] Clock::duration time_in_company() const;

        /// Whether someone is waiting for a turn.
        [[nodiscard]] bool awaited() const;

    private:
        friend class Turns;
        Turn(Turns& turns, unsigned slots, Clock::duration crowded) : turns_(turns), slots_(slots), crowded_(crowded) {}

        Turns& turns_;
        unsigned slots_;
        Clock::duration crowded_;
    };

    explicit Turns(unsigned slots) : slots_(slots), free_(slots) {}

    /// Waits for one slot, or for all of them. Both throw Interrupted on `stop`.
    [[nodiscard]] Turn take(const std::stop_token& stop) { return take_slots(1, stop); }
    [[nodiscard]] Turn take_alone(const std::stop_token& stop) { return take_slots(slots_, stop); }

private:
    Turn take_slots(unsigned count, const std::stop_token& stop);

    /// The total time with more than one turn running. Call it, with the lock, before `running_` changes.
    Clock::duration update_crowded_time();

    const unsigned slots_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    unsigned free_;
    unsigned running_ = 0;
    std::uint64_t next_ticket_ = 0;
    std::deque<std::uint64_t> waiting_;
    Clock::duration crowded_{};
    Clock::time_point updated_{};
};

}  // namespace grader
