#include "grader/queue/upkeep.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/log.hpp"
#include "grader/base/pause.hpp"

namespace grader {
namespace {

constexpr int seconds_between_outage_lines = 30;

constexpr std::size_t recent_jobs_consulted = 200;

std::vector<std::string> problems_likeliest_used(const Catalog& catalog, Store& store, std::size_t most) {
    std::vector<std::string> ids;
    const auto consider = [&](const std::string& id) {
        if (ids.size() < most && std::ranges::count(ids, id) == 0 && catalog.contains(id)) ids.push_back(id);
    };
    for (const JobSummary& job : store.list({}, "", recent_jobs_consulted).jobs) consider(job.problem.id);
    for (const ProblemSummary& problem : catalog.list()) consider(problem.id);
    return ids;
}

/// Most C++ submissions start so, and the compiler precompiles a header when it hears of many to come.
void precompile_common_header(Engine& engine, const std::stop_token& stop) {
    const Source source{"empty.cpp", {{"empty.cpp", "#include <bits/stdc++.h>\nint main() {}\n"}}};
    engine.compiler().build(source, {.sources_to_come = 100}, stop);
}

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
    for (Duration pause = std::chrono::milliseconds(250);;
         pause = std::min<Duration>(2 * pause, std::chrono::seconds(5))) {
        if (auto store = try_open_store(location); store || !pause_for(pause, stop)) return store;
    }
}

std::jthread start_upkeep(Store& store) {
    log::info("the store is " + store.name());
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

std::jthread start_expiring_runs(Store& store, Duration age) {
    return std::jthread([&store, age](const std::stop_token& stop) {
        while (
            pause_for(std::clamp<Duration>(age / 4, std::chrono::milliseconds(100), std::chrono::minutes(1)), stop)) {
            try {
                store.expire_runs(age, stop);
            } catch (const std::exception& error) {
                log::warn(fmt::format("cannot delete the expired runs: {}", error.what()));
            }
        }
    });
}

void prepare_ahead(Engine& engine, const Catalog& catalog, Store& store, std::size_t most,
                   const std::stop_token& stop) noexcept {
    if (most == 0) return;
    try {
        std::size_t ready = 0;
        for (const std::string& id : problems_likeliest_used(catalog, store, most)) {
            throw_if_stopped(stop);
            try {
                const std::shared_ptr<const Problem> problem = catalog.load(id);
                engine.prepare(problem, {}, stop);
                if (problem->reference) engine.build_reference(*problem, stop);
                ++ready;
            } catch (const Error& error) {
                log::warn(fmt::format("problem {} cannot be prepared: {}", id, error.what()));
            }
        }
        log::info(fmt::format("problems prepared ahead: {}", ready));
        precompile_common_header(engine, stop);
        for (const Language& language : engine.languages().all()) engine.compiler().status_of(language, stop);
    } catch (const Interrupted&) {
        return;
    } catch (const std::exception& error) {
        log::warn(fmt::format("preparing ahead stopped early: {}", error.what()));
    }
}

}  // namespace grader
