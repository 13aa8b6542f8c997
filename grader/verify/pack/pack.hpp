#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grader/judge/prepared_problem.hpp"

namespace grader {

struct PackSummary {
    std::size_t tests = 0;
    std::size_t solutions = 0;
    std::uint64_t bytes = 0;
    std::vector<std::string> warnings;  ///< What was added, left out or changed, with no effect on a judgement.
};

/// Writes a problem as a zipped ICPC package in format 2025-09, whole or not at all. The same problem gives the same
/// bytes. Throws InputError("cannot_pack"), naming the feature, if the package would judge differently.
PackSummary pack_problem(const PreparedProblem& prepared, const LimitOverrides& limits, const fs::path& target,
                         const std::stop_token& stop);

}  // namespace grader
