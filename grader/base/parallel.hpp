#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace grader {

/// Calls `work` once on each of `threads` threads, this one among them, and waits for all. The first exception stops
/// the others through their token and is rethrown.
void run_on_threads(std::size_t threads, const std::stop_token& stop,
                    const std::function<void(const std::stop_token&)>& work);

/// Calls `work` for each index below `count`, started in order on at most `threads` threads. Failures as above.
void for_each_index(std::size_t count, std::size_t threads, const std::stop_token& stop,
                    const std::function<void(std::size_t, const std::stop_token&)>& work);

}  // namespace grader
