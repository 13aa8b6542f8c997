#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/error.hpp"
#include "grader/codec/json_fields.hpp"
#include "grader/model/limits.hpp"

namespace grader {

/// What a queued job carries besides its problem and source.
struct JobOptions {
    bool all = false;
    LimitOverrides limits;
    std::optional<Duration> budget;  ///< These two are for explaining.
    std::optional<std::uint64_t> seed;
    /// The daemon's problem path, for a job without a bundle: its workers are on the same machine.
    std::vector<fs::path> problem_folders;
};

std::string job_options_text(const JobOptions& options);

/// Throws Error("bad_job") if a newer version wrote them.
JobOptions job_options_from(std::string_view text);

/// The field `limits`, each held to its cap.
LimitOverrides read_limit_overrides(JsonFields& fields, const Limits& caps);

}  // namespace grader
