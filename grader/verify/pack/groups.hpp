#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/model/problem.hpp"

namespace grader {

/// A folder of tests in the package: data/sample, data/secret or one of its groups.
struct PackedGroup {
    std::string path;    ///< Under data/.
    std::string origin;  ///< The name of the problem's group that it stands for, if any.
    std::vector<std::size_t> tests;
    std::string aggregation;  ///< "pass-fail", "sum" or "min"; empty where nothing is scored.
    std::optional<double> max_score;
    std::vector<std::string> required;  ///< Paths of the groups that must pass first.
};

/// The format's one level of groups in place of a problem's tree of them: sample, secret, then the groups in secret.
/// It is a best match, which require_same_scores puts to the test.
std::vector<PackedGroup> packed_groups(const Problem& problem);

/// Whether the problem's checking may give a test less or more than its plain worth.
bool checker_gives_scores(const Problem& problem, const TestWorth& worth);

/// Refuses to pack unless the two give the same score for many patterns of results. `places` has each of the
/// original's tests' index in `packed`.
void require_same_scores(const Problem& original, const Problem& packed, const std::vector<std::size_t>& places);

}  // namespace grader
