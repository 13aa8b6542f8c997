#pragma once

#include <map>
#include <memory>
#include <string>

#include "grader/batch/order.hpp"
#include "grader/judge/engine.hpp"
#include "grader/store/store.hpp"

namespace grader {

using ProblemsById = std::map<std::string, std::shared_ptr<const Problem>>;

/// Judges what the store lacks, keeping each result as it comes, and returns the batch's id. `problems` has every
/// problem of the manifest. `preparing` hears of problems whose tests must be made first.
std::string judge_batch_here(Engine& engine, Store& store, BatchOrder order, const ProblemsById& problems,
                             const ProgressListener& preparing, const BatchListener& listener,
                             const std::stop_token& stop);

}  // namespace grader
