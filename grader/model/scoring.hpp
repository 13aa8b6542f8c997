#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grader/model/problem.hpp"
#include "grader/model/report.hpp"

namespace grader {

/// Which tests can still affect the verdict or the score. A result that is not known yet has the verdict Skipped.
std::vector<bool> tests_that_count(const Problem& problem, std::span<const TestResult> results);

/// Runs Scoring::custom_grader with arguments and an input, and returns what it printed.
using GraderCall = std::function<std::string(const std::vector<std::string>& args, const std::string& input)>;

struct Standing {
    Verdict verdict = Verdict::AC;
    double score = 0;
    std::optional<double> max_score = 100;
    std::vector<GroupResult> groups;
    std::vector<bool> counted;  ///< By test; the others have no effect, whatever their results.
    std::string error;          ///< Why, if scoring itself gave JE.
};

/// Needs a result for every test that counts. On a compile error every result is Skipped, and the caller sets the
/// verdict.
Standing standing_of(const Problem& problem, std::span<const TestResult> results, const GraderCall& call_grader);

}  // namespace grader
