#include "grader/sandbox/scheduler.hpp"

#include "grader/base/error.hpp"

namespace grader {

Scheduler::Slot Scheduler::acquire_slots(unsigned count, const std::stop_token& stop) {
    throw_if_stopped(stop);
    std::unique_lock lock(mutex_);
    if (!waiting_.empty() || free_ < count) {
        const std::uint64_t ticket = next_ticket_++;
        waiting_.push_back(ticket);
        const bool admitted = changed_.wait(lock, stop, [&] { return waiting_.front() == ticket && free_ >= count; });
        std::erase(waiting_, ticket);
        changed_.notify_all();
        if (!admitted) throw Interrupted();
    }
    const Clock::duration shared = update_shared_time();
    free_ -= count;
    ++running_;
    return {*this, count, shared};
}

Scheduler::Clock::duration Scheduler::update_shared_time() {
    const Clock::time_point now = Clock::now();
    if (running_ > 1) shared_ += now - updated_;
    updated_ = now;
    return shared_;
}

Scheduler::Slot::~Slot() {
    const std::lock_guard lock(scheduler_.mutex_);
    scheduler_.update_shared_time();
    scheduler_.free_ += slots_;
    --scheduler_.running_;
    scheduler_.changed_.notify_all();
}

bool Scheduler::Slot::has_waiters() const {
    const std::lock_guard lock(scheduler_.mutex_);
    return !scheduler_.waiting_.empty();
}

Scheduler::Clock::duration Scheduler::Slot::time_shared() const {
    const std::lock_guard lock(scheduler_.mutex_);
    return scheduler_.update_shared_time() - shared_;
}

}  // namespace grader
