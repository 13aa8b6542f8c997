#include "grader/explain/shrink/oracle.hpp"

#include <atomic>
#include <map>
#include <vector>

#include "grader/base/error.hpp"
#include "grader/base/parallel.hpp"

namespace grader::explaining {

std::optional<std::size_t> lowest_index_where(
    std::size_t count, std::size_t workers, const std::stop_token& stop,
    const std::function<bool(std::size_t, std::size_t, const std::stop_token&)>& fails) {
    std::atomic<std::size_t> next_worker = 0;
    std::atomic<std::size_t> next_index = 0;
    std::atomic<std::size_t> lowest = count;
    if (count == 0) return std::nullopt;
    run_on_threads(std::min(workers, count), stop, [&](const std::stop_token& token) {
        const std::size_t worker = next_worker++;
        for (std::size_t index = next_index++; index < lowest; index = next_index++) {
            throw_if_stopped(token);
            if (!fails(index, worker, token)) continue;
            std::size_t known = lowest;
            while (index < known && !lowest.compare_exchange_weak(known, index)) {
            }
        }
    });
    return lowest < count ? std::optional<std::size_t>(lowest) : std::nullopt;
}

Observation CachedOracle::lookup_or_run(const std::string& input, std::size_t key, std::size_t worker,
                                        const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (const auto known = cache_.find(key); known != cache_.end()) return known->second;
    lock.unlock();
    const Observation finding = uncached_(input, worker, stop);
    lock.lock();
    return cache_[key] = finding;
}

Observation CachedOracle::ask(const std::string& input) {
    const std::size_t key = std::hash<std::string>()(input);
    counted_.insert(key);
    return lookup_or_run(input, key, 0, stop_);
}

std::optional<CachedOracle::Hit> CachedOracle::first_failing(std::size_t count, const Candidates& candidates) {
    std::vector<std::optional<std::size_t>> keys(count);
    std::map<std::size_t, std::string> failing;
    const auto lowest = lowest_index_where(
        count, workers_, stop_, [&](std::size_t index, std::size_t worker, const std::stop_token& stop) {
            std::optional<std::string> input = candidates(index);
            if (!input) return false;
            keys[index] = std::hash<std::string>()(*input);
            if (lookup_or_run(*input, *keys[index], worker, stop).finding != Finding::Fails) return false;
            const std::lock_guard lock(mutex_);
            failing[index] = std::move(*input);
            return true;
        });
    for (std::size_t index = 0; index < (lowest ? *lowest + 1 : count); ++index) {
        if (keys[index]) counted_.insert(*keys[index]);
    }
    if (!lowest) return std::nullopt;
    return Hit{*lowest, std::move(failing[*lowest])};
}

}  // namespace grader::explaining
