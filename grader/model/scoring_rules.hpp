#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/model/source.hpp"

namespace grader {

/// Scores that differ by no more than this are the same.
inline constexpr double score_slack = 1e-6;

/// What one test is worth.
struct TestWorth {
    /// What becomes of a score that the checker gives.
    enum class CheckerScore {
        Ignored,
        Forbidden,  ///< Giving one is JE.
        Bounded,    ///< Optional; from 0 to `accepted`, or a share of it.
        Required,   ///< An accepted run must have one, from 0 up.
        Optional,   ///< If given, it replaces `accepted`, whatever its value.
        Free,       ///< An accepted run must have one, of any value.
    };

    double accepted = 1;
    double rejected = 0;
    CheckerScore checker_score = CheckerScore::Ignored;
    double checker_scale = 1;  ///< Turns the checker's score into points.
};

/// Tests and inner groups whose results make one verdict and one score.
struct ScoreGroup {
    enum class Aggregation { Sum, Average, Min, Max, AllOrNothing };
    enum class VerdictRule { FirstError, WorstError, AlwaysAccept };

    struct Member {
        bool is_group = false;
        std::size_t index = 0;  ///< Into Scoring::groups or Problem::tests.
        bool ignored = false;   ///< Judged and shown, with no effect on this group.
    };

    std::string name;
    std::vector<Member> members;
    Aggregation aggregation = Aggregation::Sum;
    VerdictRule verdict_rule = VerdictRule::FirstError;
    bool accept_if_any_accepted = false;
    bool stop_at_failure = false;  ///< Members after a rejected one do not count.
    /// Groups judged earlier. Unless all are accepted this one is skipped, and scores 0.
    std::vector<std::size_t> prerequisites;
    std::optional<double> max_score;  ///< Absent if unbounded.
    /// To be accepted with a score outside these is JE.
    std::optional<double> range_bottom;
    std::optional<double> range_top;
    /// If set, Scoring::custom_grader gets these arguments and replaces the rules above for verdict and score.
    std::optional<std::vector<std::string>> grader_args;
};

/// 0 for no scores. AllOrNothing is not a function of the scores, and gives their least.
double aggregate(ScoreGroup::Aggregation aggregation, const std::vector<double>& scores);

/// How a scored problem turns its tests' results into groups' results and a total.
struct Scoring {
    std::vector<ScoreGroup> groups;      ///< A tree; the first is its root and gives the total.
    std::vector<TestWorth> tests;        ///< In the order of Problem::tests.
    bool rejection_scores_zero = false;  ///< The total is 0 unless the root is accepted.
    std::optional<Source> custom_grader;
};

}  // namespace grader
