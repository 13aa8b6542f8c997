#include "grader/sandbox/turns.hpp"

#include "grader/base/error.hpp"

namespace grader {

Turns::Turn Turns::take_slots(unsigned count, const std::stop_token& stop) {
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
    const Clock::duration crowded = update_crowded_time();
    free_ -= count;
    ++running_;
    return {*this, count, crowded};
}

Turns::Clock::duration Turns::update_crowded_time() {
    const Clock::time_point now = Clock::now();
    if (running_ > 1) crowded_ += now - updated_;
    updated_ = now;
    return crowded_;
}

Turns::Turn::~Turn() {
    const std::lock_guard lock(turns_.mutex_);
    turns_.update_crowded_time();
    turns_.free_ += slots_;
    --turns_.running_;
    turns_.changed_.notify_all();
}

bool Turns::Turn::awaited() const {
    const std::lock_guard lock(turns_.mutex_);
    return !turns_.waiting_.empty();
}

Turns::Clock::duration Turns::Turn::time_in_company() const {
    const std::lock_guard lock(turns_.mutex_);
    return turns_.update_crowded_time() - crowded_;
}

}  // namespace grader
