#pragma once

#include <functional>
#include <stop_token>
#include <thread>

#include "grader/base/error.hpp"
#include "grader/base/pause.hpp"

namespace grader::explaining {

/// A stop_token that is set when `outer` is, or when the time is up.
class Deadline {
public:
    Deadline(Duration time, const std::stop_token& outer)
        : link_(outer, [this] { source_.request_stop(); }), timer_([this, time](const std::stop_token& dismissed) {
              pause_for(time, dismissed);
              source_.request_stop();
          }) {}

    [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

private:
    std::stop_source source_;
    std::stop_callback<std::function<void()>> link_;
    std::jthread timer_;
};

/// Calls `work` with a token that stops it when the time is up, which is no error. Throws Interrupted on `stop`.
inline void for_at_most(Duration time, const std::stop_token& stop,
                        const std::function<void(const std::stop_token&)>& work) try {
    work(Deadline(time, stop).token());
} catch (const Interrupted&) {
    throw_if_stopped(stop);
}

}  // namespace grader::explaining
