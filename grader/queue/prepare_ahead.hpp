#pragma once

#include "grader/judge/engine.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/store/store.hpp"

namespace grader {

/// Prepares the tests and compiles the reference solutions of at most `most` problems: those judged last, then those
/// first on the path. Then it tests the toolchains. A failure is only logged.
void prepare_ahead(Engine& engine, const Catalog& catalog, Store& store, std::size_t most,
                   const std::stop_token& stop) noexcept;

}  // namespace grader
