#pragma once

#include <memory>
#include <thread>

#include "grader/judge/engine.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/store/store.hpp"

namespace grader {

/// Null, after a log line, if the database cannot be reached now. Any other failure is thrown.
std::unique_ptr<Store> try_open_store(const std::string& location);

/// Tries until the database answers. Null if `stop` asks first.
std::unique_ptr<Store> await_store(const std::string& location, const std::stop_token& stop);

/// A thread that takes back the jobs of lost workers every second, and logs when the store fails and when it is back.
[[nodiscard]] std::jthread start_upkeep(Store& store);

/// A thread that deletes runs once they have been over for `age`.
[[nodiscard]] std::jthread start_expiring_runs(Store& store, Duration age);

/// Prepares the tests and compiles the reference solutions of at most `most` problems: those judged last, then those
/// first on the path. Then it tests the toolchains. A failure is only logged.
void prepare_ahead(Engine& engine, const Catalog& catalog, Store& store, std::size_t most,
                   const std::stop_token& stop) noexcept;

}  // namespace grader
