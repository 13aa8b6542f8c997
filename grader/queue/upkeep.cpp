#include "grader/queue/upkeep.hpp"

#include <fmt/core.h>

#include "grader/base/log.hpp"
#include "grader/base/pause.hpp"

namespace grader {
namespace {

constexpr int seconds_between_outage_lines = 30;

}  // namespace

std::unique_ptr<Store> try_open_store(const std::string& location) {
    try {
        return std::make_unique<Store>(location);
    } catch (const StoreUnavailable& error) {
        log::error(fmt::format("the store is unavailable; trying again: {}", error.what()));
        return nullptr;
    }
}

std::unique_ptr<Store> await_store(const std::string& location, const std::stop_token& stop) {
    for (Duration pause = std::chrono::milliseconds(250); pause_for(pause, stop);) {
        if (auto store = try_open_store(location)) return store;
        pause = std::min<Duration>(2 * pause, std::chrono::seconds(5));
    }
    return nullptr;
}

std::jthread start_upkeep(Store& store) {
    return std::jthread([&store](const std::stop_token& stop) {
        int failures = 0;
        do {
            try {
                const std::size_t recovered = store.recover();
                if (std::exchange(failures, 0) > 0) log::info("the store " + store.name() + " is back");
                if (recovered > 0) log::warn(fmt::format("took back {} jobs from lost workers", recovered));
            } catch (const std::exception& error) {
                if (failures++ % seconds_between_outage_lines > 0) continue;
                log::error(fmt::format("the store is unavailable; trying again: {}", error.what()));
            }
        } while (pause_for(std::chrono::seconds(1), stop));
    });
}

}  // namespace grader
