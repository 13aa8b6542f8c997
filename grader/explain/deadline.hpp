#pragma once

#include <functional>
#include <stop_token>
#include <thread>

#include "grader/base/pause.hpp"

namespace grader::explaining {

/// A stop_token that asks when `outer` does, or when the time is up.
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

}  // namespace grader::explaining
