#pragma once

#include <string>

#include "grader/base/cache.hpp"
#include "grader/model/problem.hpp"

namespace grader {

/// Covers all that can change a verdict, and is the same on every machine. The cache remembers it by the data files'
/// sizes and times, so that they are read only after a change.
std::string digest_of(const Problem& problem, Cache& cache, const std::stop_token& stop);

}  // namespace grader
