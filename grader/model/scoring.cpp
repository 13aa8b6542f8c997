#include "grader/model/scoring.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "grader/base/text.hpp"

namespace grader {
namespace {

/// The result of a test or a group.
struct Grade {
    bool known = false;
    Verdict verdict = Verdict::Skipped;
    double score = 0;

    [[nodiscard]] bool accepted() const { return verdict == Verdict::AC; }
};

std::ptrdiff_t severity_rank(Verdict verdict) {
    constexpr std::array worst_first = {Verdict::JE,  Verdict::RTE, Verdict::MLE,    Verdict::TLE,
                                        Verdict::OLE, Verdict::WA,  Verdict::Skipped};
    return std::find(worst_first.begin(), worst_first.end(), verdict) - worst_first.begin();
}

Verdict combined_verdict(const ScoreGroup& group, const std::vector<Grade>& grades) {
    if (group.verdict_rule == ScoreGroup::VerdictRule::AlwaysAccept) return Verdict::AC;
    Verdict verdict = Verdict::AC;
    for (const Grade& grade : grades) {
        if (grade.accepted() && group.accept_if_any_accepted) return Verdict::AC;
        const bool open = verdict == Verdict::AC || verdict == Verdict::Skipped ||
                          group.verdict_rule == ScoreGroup::VerdictRule::WorstError;
        if (open && severity_rank(grade.verdict) < severity_rank(verdict)) verdict = grade.verdict;
    }
    return verdict;
}

double combined_score(const ScoreGroup& group, const std::vector<Grade>& grades) {
    if (group.aggregation == ScoreGroup::Aggregation::AllOrNothing) {
        return std::ranges::all_of(grades, &Grade::accepted) ? group.max_score.value_or(0) : 0;
    }
    std::vector<double> scores(grades.size());
    std::ranges::transform(grades, scores.begin(), &Grade::score);
    return aggregate(group.aggregation, scores);
}

/// Drops the error of adding up fractions, so that thirds of 100 make 100.
double tidy_score(double score) {
    return std::abs(score) < 1e6 ? std::round(score * 1e9) / 1e9 : score;
}

/// Empty if the checker kept to the rule.
std::string checker_score_fault(const TestWorth& worth, const TestResult& result) {
    using enum TestWorth::CheckerScore;
    const bool accepted = result.verdict == Verdict::AC;
    const TestWorth::CheckerScore rule = worth.checker_score;
    const bool any_value = rule == Free || rule == Optional;
    if (rule == Ignored || (any_value && !accepted)) return "";
    if (!result.score && !result.score_multiplier) {
        return accepted && (rule == Required || rule == Free) ? "gave no score" : "";
    }
    if (rule == Forbidden) return "gave a score where the problem expects none";
    if (!accepted) return "gave a score to a rejected run";
    if (result.score && result.score_multiplier) return "gave both a score and a score multiplier";
    if (const auto share = result.score_multiplier) {
        if (rule != Bounded) return "gave a score multiplier where there is no maximum score";
        return *share >= 0 && *share <= 1 ? "" : fmt::format("gave the score multiplier {}, outside 0 to 1", *share);
    }
    const double score = *result.score * worth.checker_scale;
    if (!std::isfinite(score) || (!any_value && score < 0)) return fmt::format("gave the score {}", score);
    if (rule == Bounded && score > worth.accepted + score_slack) {
        return fmt::format("gave the score {}, above the maximum of {}", score, tidy_score(worth.accepted));
    }
    return "";
}

/// Walks the groups in judging order. What depends on a result that is missing stays unknown, and stops nothing.
class Grading {
public:
    Grading(const Scoring& rules, std::span<const TestResult> results, const GraderCall& call_grader)
        : counted(results.size()),
          groups(rules.groups.size()),
          rules_(rules),
          results_(results),
          call_grader_(call_grader) {
        grade_group(0);
    }

    std::vector<bool> counted;
    std::vector<Grade> groups;
    bool broken = false;  ///< The problem's own programs failed: no rule turns that into another verdict.
    std::string error;

private:
    Grade fail(std::string cause) {
        if (!std::exchange(broken, true)) error = std::move(cause);
        return {true, Verdict::JE, 0};
    }

    Grade grade_test(std::size_t index) {
        counted[index] = true;
        const TestResult& result = results_[index];
        const TestWorth& worth = rules_.tests[index];
        if (result.verdict == Verdict::Skipped) return {};
        if (result.verdict == Verdict::JE) return fail("");
        if (const std::string fault = checker_score_fault(worth, result); !fault.empty()) {
            return fail(fmt::format("on test {} the checker {}", result.name, fault));
        }
        if (result.verdict != Verdict::AC) return {true, result.verdict, worth.rejected};
        if (worth.checker_score == TestWorth::CheckerScore::Ignored) return {true, Verdict::AC, worth.accepted};
        const double share = result.score_multiplier.value_or(1);
        return {true, Verdict::AC, result.score ? *result.score * worth.checker_scale : share * worth.accepted};
    }

    Grade ask_grader(const ScoreGroup& group, const std::vector<Grade>& grades) {
        if (!call_grader_) return {};
        std::string input;
        for (const Grade& grade : grades) {
            // Graders know only the package format's four verdicts.
            const Verdict verdict = grade.verdict == Verdict::MLE   ? Verdict::RTE
                                    : grade.verdict == Verdict::OLE ? Verdict::WA
                                                                    : grade.verdict;
            input += fmt::format("{} {}\n", to_string(verdict), grade.score);
        }
        const std::string output = call_grader_(*group.grader_args, input);
        if (const std::vector<std::string> words = split_words(output); words.size() == 2) {
            const Verdict verdict = parse_verdict(words[0]).value_or(Verdict::JE);
            const std::optional<double> score = parse_finite_number(words[1]);
            if (score && verdict != Verdict::JE && verdict != Verdict::CE && verdict != Verdict::Skipped)
                return {true, verdict, *score};
        }
        return fail(fmt::format("the custom grader printed {}, not a verdict and a score", quote(trim(output))));
    }

    Grade grade_group(std::size_t index) {
        const ScoreGroup& group = rules_.groups[index];
        bool known = true;
        for (const std::size_t needed : group.prerequisites) {
            if (groups[needed].known && !groups[needed].accepted()) return skip(index);
            known = known && groups[needed].known;
        }
        std::vector<Grade> grades;
        for (const ScoreGroup::Member& member : group.members) {
            const Grade grade = member.is_group ? grade_group(member.index) : grade_test(member.index);
            if (broken) return groups[index] = {true, Verdict::JE, 0};
            if (member.ignored) continue;
            grades.push_back(grade);
            known = known && grade.known;
            if (group.stop_at_failure && grade.known && !grade.accepted()) break;
        }
        if (!known) return {};
        const Grade grade = group.grader_args && !grades.empty()
                                ? ask_grader(group, grades)
                                : Grade{true, combined_verdict(group, grades), combined_score(group, grades)};
        return groups[index] = held_to_range(group, grade);
    }

    Grade held_to_range(const ScoreGroup& group, const Grade& grade) {
        const double bottom = group.range_bottom.value_or(-HUGE_VAL);
        const double top = group.range_top.value_or(HUGE_VAL);
        if (!grade.accepted() || (grade.score >= bottom - score_slack && grade.score <= top + score_slack))
            return grade;
        return fail(fmt::format("{} is {}, outside its range of {} to {}",
                                group.name.empty() ? "the total score" : "the score of group " + group.name,
                                tidy_score(grade.score), bottom, top));
    }

    Grade skip(std::size_t index) {
        for (const ScoreGroup::Member& member : rules_.groups[index].members) {
            if (member.is_group) skip(member.index);
        }
        return groups[index] = {true, Verdict::Skipped, 0};
    }

    const Scoring& rules_;
    std::span<const TestResult> results_;
    const GraderCall& call_grader_;
};

Standing scored_standing(const Scoring& rules, std::span<const TestResult> results, const GraderCall& call_grader) {
    const Grading grading(rules, results, call_grader);
    const Grade& total = grading.groups[0];
    Standing standing{total.verdict, tidy_score(total.score), rules.groups[0].max_score, {}, grading.counted,
                      grading.error};
    if (rules.rejection_scores_zero && !total.accepted()) standing.score = 0;
    for (std::size_t i = 1; i < rules.groups.size(); ++i) {
        const Grade& grade = grading.groups[i];
        standing.groups.push_back(
            {rules.groups[i].name, grade.verdict, tidy_score(grade.score), rules.groups[i].max_score});
    }
    return standing;
}

}  // namespace

std::vector<bool> tests_that_count(const Problem& problem, std::span<const TestResult> results) {
    if (problem.scoring) return Grading(*problem.scoring, results, {}).counted;
    std::vector<bool> counts(results.size(), false);
    for (std::size_t i = 0; i < results.size(); ++i) {
        counts[i] = true;
        if (results[i].failed()) break;
    }
    return counts;
}

Standing standing_of(const Problem& problem, std::span<const TestResult> results, const GraderCall& call_grader) {
    if (problem.scoring) return scored_standing(*problem.scoring, results, call_grader);
    Standing standing;
    standing.counted = tests_that_count(problem, results);
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (standing.counted[i] && results[i].verdict != Verdict::AC) standing.verdict = results[i].verdict;
    }
    standing.score = standing.verdict == Verdict::AC ? 100 : 0;
    return standing;
}

}  // namespace grader
