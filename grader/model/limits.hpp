#pragma once

#include <cstdint>
#include <optional>

#include "grader/base/units.hpp"

namespace grader {

/// What one run of a program may use. Sizes are bytes.
struct Limits {
    Duration cpu = std::chrono::seconds(2);
    std::uint64_t memory = 512 * MiB;
    std::uint64_t output = 8 * MiB;

    /// Ends programs that sleep or wait.
    [[nodiscard]] Duration wall() const { return 2 * cpu + std::chrono::seconds(1); }

    bool operator==(const Limits&) const = default;
};

/// What a problem asks of a submission before it runs. Where one is absent, the grader's own limit holds.
struct BuildLimits {
    std::optional<std::uint64_t> code;  ///< All its source files together.
    std::optional<Duration> compile_time;
    std::optional<std::uint64_t> compile_memory;
};

/// What a problem grants to a slower language.
struct Allowance {
    double time_factor = 1;
    Duration time_extra{};
    double memory_factor = 1;
    std::uint64_t memory_extra = 0;

    [[nodiscard]] Limits applied_to(Limits base) const {
        base.cpu = std::chrono::round<Duration>(base.cpu * time_factor) + time_extra;
        base.memory = static_cast<std::uint64_t>(static_cast<double>(base.memory) * memory_factor) + memory_extra;
        return base;
    }
};

/// The user's replacements for a problem's base limits; allowances apply on top.
struct LimitOverrides {
    std::optional<Duration> cpu;
    std::optional<std::uint64_t> memory;
    std::optional<std::uint64_t> output;

    [[nodiscard]] Limits applied_to(const Limits& base) const {
        return {cpu.value_or(base.cpu), memory.value_or(base.memory), output.value_or(base.output)};
    }

    bool operator==(const LimitOverrides&) const = default;
};

}  // namespace grader
