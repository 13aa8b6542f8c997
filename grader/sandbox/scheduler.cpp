#include "grader/sandbox/scheduler.hpp"

#include "grader/base/error.hpp"

namespace grader {

Scheduler::Slot Scheduler::acquire_slots(bool alone, const std::stop_token& stop) {
    throw_if_stopped(stop);
    std::unique_lock lock(mutex_);
    const unsigned count = alone ? slots_ : 1;
    const auto has_room = [&] { return free_ >= count && !(alone && spare_taken_); };
    if (!waiting_.empty() || !has_room()) {
        const std::uint64_t ticket = next_ticket_++;
        waiting_.push_back(ticket);
        const bool admitted = changed_.wait(lock, stop, [&] { return waiting_.front() == ticket && has_room(); });
        std::erase(waiting_, ticket);
        changed_.notify_all();
        if (!admitted) throw Interrupted();
    }
    const Clock::duration shared = update_shared_time();
    alone_ = alone;
    free_ -= count;
    ++running_;
    return {*this, count, shared};
}

Scheduler::Slot Scheduler::acquire_soon(const std::stop_token& stop) {
    throw_if_stopped(stop);
    std::unique_lock lock(mutex_);
    const auto has_free = [&] { return waiting_.empty() && free_ > 0; };
    if (!changed_.wait(lock, stop, [&] { return has_free() || (!spare_taken_ && !alone_); })) throw Interrupted();
    const unsigned count = has_free() ? 1 : 0;
    const Clock::duration shared = update_shared_time();
    spare_taken_ = spare_taken_ || count == 0;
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
    scheduler_.spare_taken_ = scheduler_.spare_taken_ && slots_ > 0;
    scheduler_.alone_ = false;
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
