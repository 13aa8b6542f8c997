#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "grader/base/units.hpp"

namespace grader {

/// Sleeps; false if `stop` has asked.
inline bool pause_for(Duration time, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
    return !stop.stop_requested();
}

}  // namespace grader
