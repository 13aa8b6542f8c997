#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/intake/collect.hpp"
#include "grader/intake/pattern.hpp"
#include "grader/intake/problem_names.hpp"

namespace grader::intake {

struct LayoutRules {
    ProblemNames problems;
    std::string only_problem;  ///< As IntakeOptions::problem.
    std::optional<Pattern> pattern;
    std::string batch_name;  ///< The last resort for a problem, and for a participant.
    std::string location;    ///< The whole path of the batch's folder, or the archive's `batch_name`.
    std::string platform;    ///< As in Download.
};

/// Reads from each file's path whose it is and for which problem, and leaves empty what the path does not tell. A path
/// that contradicts itself or the rules gets a refusal. What was inferred and may be wrong is added to `warnings`.
void read_layout(std::vector<FoundFile>& files, const LayoutRules& rules, std::vector<std::string>& warnings);

}  // namespace grader::intake
