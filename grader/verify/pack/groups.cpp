#include "grader/verify/pack/groups.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "grader/base/text.hpp"
#include "grader/model/scoring.hpp"
#include "grader/verify/pack/draft.hpp"

namespace grader {
namespace {

using Aggregation = ScoreGroup::Aggregation;
using CheckerScore = TestWorth::CheckerScore;
using Indices = std::vector<std::size_t>;

/// Tests that become one group, and the earlier parts that they need.
struct ScoredPart {
    PackedGroup group;
    Indices needs;
};

/// Cuts a tree of groups into parts whose scores add up to the total, or whose least is the total.
class Flattening {
public:
    explicit Flattening(const Problem& problem)
        : problem_(problem), rules_(*problem.scoring), parts_of_(rules_.groups.size()) {
        visit(0, {});
    }

    std::vector<ScoredPart> parts;
    std::string aggregation = "sum";

private:
    void collect_tests(const ScoreGroup::Member& member, Indices& tests) const {
        if (!member.is_group) return tests.push_back(member.index);
        for (const ScoreGroup::Member& inner : rules_.groups[member.index].members) collect_tests(inner, tests);
    }

    [[nodiscard]] Indices tests_of(const ScoreGroup::Member& member) const {
        Indices tests;
        collect_tests(member, tests);
        return tests;
    }

    void add_part(const std::string& origin, Indices tests, Aggregation rule, std::optional<double> most,
                  const Indices& needs) {
        if (tests.empty()) return;
        const TestWorth& worth = rules_.tests[tests.front()];
        const bool graded = rule != Aggregation::AllOrNothing && checker_gives_scores(problem_, worth);
        const bool summed = rule == Aggregation::Sum || rule == Aggregation::Average;
        if (rule != Aggregation::AllOrNothing) {
            most = worth.accepted * (rule == Aggregation::Sum ? static_cast<double>(tests.size()) : 1);
            for (const std::size_t test : tests) {
                if (rule == Aggregation::Min) most = std::min(*most, rules_.tests[test].accepted);
            }
        }
        if (graded && worth.checker_score != CheckerScore::Bounded) most.reset();
        const bool all_or_nothing = !graded && (!summed || tests.size() == 1 || most == 0);
        const char* name = all_or_nothing ? "pass-fail" : summed ? "sum" : "min";
        parts.push_back({{.origin = origin, .tests = std::move(tests), .aggregation = name, .max_score = most}, needs});
    }

    /// Whether its members become parts of their own.
    bool is_divided(const ScoreGroup& group, const Indices& tests) {
        const bool has_groups = std::ranges::any_of(group.members, &ScoreGroup::Member::is_group);
        if (group.aggregation == Aggregation::Sum) {
            const auto worth = [&](std::size_t test) { return rules_.tests[test].accepted; };
            const auto unlike = [&](std::size_t test) { return worth(test) != worth(tests.front()); };
            return has_groups || group.stop_at_failure || std::ranges::any_of(tests, unlike);
        }
        if (!has_groups) return false;
        const auto counts = [](const ScoreGroup::Member& member) { return !member.ignored; };
        if (std::ranges::count_if(group.members, counts) == 1) return true;
        if (group.name != "secret" || group.aggregation != Aggregation::Min) return false;
        aggregation = "min";
        return true;
    }

    void visit(std::size_t index, Indices needs) {
        const ScoreGroup& group = rules_.groups[index];
        if (group.grader_args) refuse_to_pack("a custom grader");
        for (const std::size_t other : group.prerequisites) {
            needs.insert(needs.end(), parts_of_[other].begin(), parts_of_[other].end());
        }
        const std::size_t first = parts.size();
        const Indices tests = tests_of({true, index});
        if (is_divided(group, tests)) {
            visit_members(group, needs);
        } else {
            add_part(group.name, tests, group.aggregation, group.max_score, needs);
        }
        for (std::size_t part = first; part < parts.size(); ++part) parts_of_[index].push_back(part);
    }

    void visit_members(const ScoreGroup& group, Indices needs) {
        for (const ScoreGroup::Member& member : group.members) {
            const std::size_t first = parts.size();
            const std::string name = member.is_group ? rules_.groups[member.index].name : "";
            if (member.ignored) {
                add_part(name, tests_of(member), Aggregation::AllOrNothing, 0, {});
                if (member.is_group && first < parts.size()) parts_of_[member.index] = {first};
            } else if (member.is_group) {
                visit(member.index, needs);
            } else {
                add_part(name, {member.index}, Aggregation::Sum, {}, needs);
            }
            for (std::size_t part = first; part < parts.size(); ++part) {
                if (group.stop_at_failure && !member.ignored) needs.push_back(part);
            }
        }
    }

    const Problem& problem_;
    const Scoring& rules_;
    std::vector<Indices> parts_of_;  ///< By group.
};

/// Samples are judged first, so only those that already come first can stay samples; secret must keep a test.
std::vector<PackedGroup> pass_fail_groups(const Problem& problem) {
    std::vector<PackedGroup> groups = {{"sample"}, {"secret"}};
    for (std::size_t i = 0; i < problem.tests.size(); ++i) {
        const bool sample = problem.tests[i].sample && groups[1].tests.empty() && i + 1 < problem.tests.size();
        groups[sample ? 0 : 1].tests.push_back(i);
    }
    return groups;
}

void name_parts(std::span<ScoredPart> parts) {
    bool keep = true;
    std::string previous;
    for (ScoredPart& part : parts) {
        const std::string name = fs::path(part.group.origin).filename();
        part.group.path = "secret/" + conforming_path(name);
        keep = keep && name > previous && conforming_path(name) == name;
        previous = name;
    }
    const std::size_t width = std::to_string(parts.size()).size();
    for (std::size_t i = 0; i < parts.size() && !keep; ++i) {
        const std::string name = parts[i].group.path.substr(std::string_view("secret/").size());
        parts[i].group.path = fmt::format("secret/group{:0{}}{}{}", i + 1, width, name.empty() ? "" : "-", name);
    }
}

void require_whole_maximum(PackedGroup& group) {
    if (!group.max_score) return;
    if (*group.max_score < 0 || std::abs(*group.max_score - std::round(*group.max_score)) > score_slack) {
        refuse_to_pack(fmt::format("a group worth {:g} points: it takes only whole numbers from 0", *group.max_score));
    }
    group.max_score = std::round(*group.max_score);
}

std::vector<PackedGroup> scored_groups(const Problem& problem) {
    Flattening flat(problem);
    std::vector<ScoredPart>& parts = flat.parts;
    std::vector<PackedGroup> groups = {
        {"sample"}, {"secret", "secret", {}, flat.aggregation, problem.scoring->groups.front().max_score}};
    std::size_t samples = 0;
    for (; samples + 1 < parts.size(); ++samples) {
        PackedGroup& part = parts[samples].group;
        const auto is_sample = [&](std::size_t test) { return problem.tests[test].sample; };
        if (part.max_score != 0 || !std::ranges::all_of(part.tests, is_sample)) break;
        part.path = "sample";
        groups[0].tests.insert(groups[0].tests.end(), part.tests.begin(), part.tests.end());
    }
    name_parts(std::span(parts).subspan(samples));
    for (ScoredPart& part : std::span(parts).subspan(samples)) {
        for (const std::size_t needed : part.needs) {
            const PackedGroup& other = parts[needed].group;
            if (other.aggregation != "pass-fail") {
                refuse_to_pack("a group that depends on " + quote(other.origin) + ", which gives partial scores");
            }
            if (std::ranges::count(part.group.required, other.path) == 0) part.group.required.push_back(other.path);
        }
        if (!part.group.max_score) groups[1].max_score.reset();
        groups.push_back(part.group);
    }
    if (groups.size() == 3 && (groups[2].origin == "secret" || groups[2].origin == problem.scoring->groups[0].name)) {
        groups.erase(groups.begin() + 1);
        groups[1].path = "secret";
    }
    std::ranges::for_each(groups, require_whole_maximum);
    return groups;
}

/// Every test fails with this chance; those that pass get a score if the checker gives any.
std::vector<TestResult> imagined_results(const Problem& problem, double failure_rate, std::mt19937& random) {
    std::vector<TestResult> results(problem.tests.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
        const TestWorth& worth = problem.scoring->tests[i];
        results[i].verdict =
            static_cast<double>(random() % 100'000) < failure_rate * 100'000 ? Verdict::WA : Verdict::AC;
        if (results[i].failed() || !checker_gives_scores(problem, worth)) continue;
        results[i].score = worth.accepted * static_cast<double>(1 + random() % 8) / 8 / worth.checker_scale;
    }
    return results;
}

}  // namespace

bool checker_gives_scores(const Problem& problem, const TestWorth& worth) {
    if (worth.checker_score == CheckerScore::Required || worth.checker_score == CheckerScore::Free) return true;
    const auto can_score = [](const PackageProgram& program) {
        return program.protocol == Protocol::Kattis ||
               std::ranges::any_of(program.source.files, [](const SourceFile& file) {
                   const auto has = [&](const char* word) { return file.content.find(word) != std::string::npos; };
                   return !file.path.ends_with("testlib.h") &&
                          (has("quitp") || has("_pc") || has("_points") || has("points ") || has("partially correct"));
               });
    };
    return worth.checker_score == CheckerScore::Bounded &&
           (std::ranges::any_of(problem.checkers, can_score) || (problem.interactor && can_score(*problem.interactor)));
}

std::vector<PackedGroup> packed_groups(const Problem& problem) {
    return problem.scoring ? scored_groups(problem) : pass_fail_groups(problem);
}

void require_same_scores(const Problem& original, const Problem& packed, const std::vector<std::size_t>& places) {
    if (!original.scoring) return;
    const auto compare = [&](const std::vector<TestResult>& results) {
        std::vector<TestResult> moved(results.size());
        for (std::size_t i = 0; i < results.size(); ++i) {
            moved[places[i]] = results[i];
            if (results[i].score) *moved[places[i]].score *= original.scoring->tests[i].checker_scale;
        }
        const Standing standing = standing_of(original, results, {});
        if (standing.verdict == Verdict::JE) return;  // Imagined scores need not keep to a group's range.
        const double before = standing.score;
        const double after = standing_of(packed, moved, {}).score;
        if (std::abs(before - after) <= score_slack * std::max(1.0, std::abs(before))) return;
        refuse_to_pack(
            fmt::format("this problem's rules for scoring: results that earn {:g} would earn {:g}", before, after));
    };

    std::mt19937 random(1);
    for (const ScoreGroup& group : original.scoring->groups) {
        std::vector<TestResult> results = imagined_results(original, 0, random);
        compare(results);
        const auto test = std::ranges::find(group.members, false, &ScoreGroup::Member::is_group);
        if (test == group.members.end()) continue;
        results[test->index] = {.verdict = Verdict::WA};
        compare(results);
    }
    for (int round = 0; round < 200; ++round) {
        const double few = static_cast<double>(1 + round % 8) / static_cast<double>(original.tests.size());
        compare(imagined_results(original, round < 160 ? few : (round - 159) / 40.0, random));
    }
}

}  // namespace grader
