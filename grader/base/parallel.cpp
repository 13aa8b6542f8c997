#include "grader/base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include "grader/base/error.hpp"

namespace grader {

void run_on_threads(std::size_t threads, const std::stop_token& stop,
                    const std::function<void(const std::stop_token&)>& work) {
    std::stop_source all;
    const std::stop_callback forward(stop, [&] { all.request_stop(); });
    std::exception_ptr failure;
    std::atomic_flag failed;
    const auto guarded = [&] {
        try {
            work(all.get_token());
        } catch (...) {
            if (!failed.test_and_set()) failure = std::current_exception();
            all.request_stop();
        }
    };
    {
        std::vector<std::jthread> others;
        for (std::size_t i = 1; i < threads; ++i) others.emplace_back(guarded);
        guarded();
    }
    if (failure) std::rethrow_exception(failure);
}

void for_each_index(std::size_t count, std::size_t threads, const std::stop_token& stop,
                    const std::function<void(std::size_t, const std::stop_token&)>& work) {
    std::atomic<std::size_t> next = 0;
    run_on_threads(std::min(count, threads), stop, [&](const std::stop_token& token) {
        for (std::size_t index = next++; index < count; index = next++) {
            throw_if_stopped(token);
            work(index, token);
        }
    });
}

}  // namespace grader
