#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "grader/explain/shrink/oracle.hpp"

namespace grader::explaining {

/// Larger inputs are neither shrunk nor mutated.
inline constexpr std::size_t max_shrinkable_bytes = std::size_t{32} << 20;

struct ShrinkOptions {
    /// Whether the oracle refuses invalid inputs. If not, candidates keep to what the examples show.
    bool validated = true;
    std::span<const std::string> examples;  ///< Other inputs of the problem.
    std::uint64_t seed = 0;
    std::size_t max_misses = 720;  ///< How many random candidates may pass in a row before it gives up.
    std::function<void(const std::string& smallest, std::size_t tries)> on_progress;
};

struct Shrunk {
    std::string input;
    bool minimal = false;  ///< False if the oracle was stopped first.
};

/// The simplest input that it can reach from a failing one. It knows the shapes of contest inputs, and no problem.
Shrunk shrink(std::string failing, CachedOracle& oracle, const ShrinkOptions& options);

}  // namespace grader::explaining
