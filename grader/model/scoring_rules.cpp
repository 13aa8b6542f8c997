#include "grader/model/scoring_rules.hpp"

#include <algorithm>
#include <numeric>

namespace grader {

double aggregate(ScoreGroup::Aggregation aggregation, const std::vector<double>& scores) {
    if (scores.empty()) return 0;
    const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
    if (aggregation == ScoreGroup::Aggregation::Sum) return sum;
    if (aggregation == ScoreGroup::Aggregation::Average) return sum / static_cast<double>(scores.size());
    return aggregation == ScoreGroup::Aggregation::Max ? std::ranges::max(scores) : std::ranges::min(scores);
}

}  // namespace grader
