#include "grader/model/scoring.hpp"

namespace grader {

std::vector<bool> tests_that_count(const Problem& /*problem*/, std::span<const TestResult> results) {
    std::vector<bool> counts(results.size(), false);
    for (std::size_t i = 0; i < results.size(); ++i) {
        counts[i] = true;
        if (results[i].failed()) break;
    }
    return counts;
}

Standing standing_of(const Problem& problem, std::span<const TestResult> results, const GraderCall& /*call_grader*/) {
    Standing standing;
    standing.counted = tests_that_count(problem, results);
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (standing.counted[i] && results[i].verdict != Verdict::AC) standing.verdict = results[i].verdict;
    }
    standing.score = standing.verdict == Verdict::AC ? 100 : 0;
    return standing;
}

}  // namespace grader
