// The groups of a scored ICPC package, by the legacy rules or by those of 2025-09.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/base/text.hpp"
#include "grader/problem/icpc/icpc.hpp"
#include "grader/problem/programs.hpp"

namespace grader {
namespace {

using Aggregation = ScoreGroup::Aggregation;
using CheckerScore = TestWorth::CheckerScore;

constexpr double greatest_score = 1e15;
constexpr std::string_view current_scoring_keys = "max_score score_aggregation require_pass scoring";

const Yaml& problem_grading(const IcpcConfig& config) {
    return config.yaml["grading"] ? config.yaml["grading"] : config.yaml["scoring"];
}

/// A group for each folder that holds tests and that `is_group`; the tests of any other join the group above.
template <typename Predicate>
Scoring groups_by_folder(const Problem& problem, Predicate is_group) {
    Scoring scoring{.groups = {ScoreGroup{}}, .tests = std::vector<TestWorth>(problem.tests.size())};
    std::map<std::string, std::size_t> indexes;
    for (std::size_t test = 0; test < problem.tests.size(); ++test) {
        const std::string& name = problem.tests[test].name;
        std::size_t group = 0;
        for (std::size_t slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1)) {
            const std::string folder = name.substr(0, slash);
            if (!is_group(folder)) continue;
            const auto [known, fresh] = indexes.emplace(folder, scoring.groups.size());
            if (fresh) {
                scoring.groups[group].members.push_back({true, known->second});
                scoring.groups.push_back({.name = folder});
            }
            group = known->second;
        }
        scoring.groups[group].members.push_back({false, test});
    }
    return scoring;
}

void apply_grader_flags(const Yaml& flags, Scoring& scoring, ScoreGroup& group) {
    static const std::map<std::string, Aggregation> aggregations = {
        {"sum", Aggregation::Sum}, {"avg", Aggregation::Average}, {"min", Aggregation::Min}, {"max", Aggregation::Max}};
    using enum ScoreGroup::VerdictRule;
    static const std::map<std::string, ScoreGroup::VerdictRule> rules = {{"worst_error", WorstError},
                                                                         {"no_errors", WorstError},
                                                                         {"first_error", FirstError},
                                                                         {"always_accept", AlwaysAccept}};
    group.verdict_rule = WorstError;
    for (const std::string& flag : flags.words()) {
        if (aggregations.contains(flag)) {
            group.aggregation = aggregations.at(flag);
        } else if (rules.contains(flag)) {
            group.verdict_rule = rules.at(flag);
        } else if (flag == "accept_if_any_accepted") {
            group.accept_if_any_accepted = true;
        } else if (flag != "ignore_sample") {
            flags.fail("the default grader has no flag " + quote(flag));
        } else if (group.name.empty() && group.members.size() > 1) {
            ScoreGroup& first = scoring.groups[group.members[0].index];
            group.members[0].ignored = first.name == "sample";
            if (group.members[0].ignored) first.range_bottom = first.range_top = std::nullopt;
        }
    }
}

bool chosen_is(const Yaml& setting, const std::string& choice, const std::string& usual) {
    const std::string value = setting.text_or(usual);
    if (value != choice && value != usual)
        setting.fail(fmt::format("{} must be {} or {}, not {}", setting.key(), usual, choice, quote(value)));
    return value == choice;
}

/// What a run that is accepted everywhere scores, unless a program decides that.
std::optional<double> attainable_score(const Scoring& scoring, const ScoreGroup& group) {
    if (group.grader_args) return std::nullopt;
    std::vector<double> scores;
    for (const ScoreGroup::Member& member : group.members) {
        if (member.ignored) continue;
        const std::optional<double> score = member.is_group ? scoring.groups[member.index].max_score
                                            : scoring.tests[member.index].checker_score == CheckerScore::Forbidden
                                                ? std::optional(scoring.tests[member.index].accepted)
                                                : std::nullopt;
        if (!score) return std::nullopt;
        scores.push_back(*score);
    }
    return aggregate(group.aggregation, scores);
}

void read_range(const Yaml& range, ScoreGroup& group) {
    if (!range) return;
    const std::vector<std::string> ends = range.words();
    const auto is_end = [](const std::string& end) {
        return parse_finite_number(end) || to_lower(end).ends_with("inf");
    };
    if (ends.size() != 2 || !std::ranges::all_of(ends, is_end)) range.fail("range must be two numbers, as in 0 100");
    group.range_bottom = parse_finite_number(ends[0]);
    group.range_top = parse_finite_number(ends[1]);
    if (group.range_top && group.range_bottom > group.range_top) range.fail("range must give its lower end first");
}

Source read_custom_grader(Package& package) {
    const std::vector<std::string> paths = programs_in(package, "graders");
    if (paths.empty()) package.fail("graders", "a group asks for a custom grader, but there is none");
    if (paths.size() > 1) package.unsupported("graders", "more than one custom grader");
    return read_program(package, paths[0]);
}

Scoring read_legacy_scoring(Package& package, const IcpcConfig& config, const IcpcData& data, Problem& problem) {
    for (const auto& [folder, settings] : data.folder_settings)
        note_unused_keys(settings, current_scoring_keys, "the groups are scored by the legacy rules", problem.warnings);
    Scoring scoring = groups_by_folder(problem, [](const std::string&) { return true; });
    scoring.rejection_scores_zero = true;
    const bool own_checking = !problem.checkers.empty() || problem.interactor;
    const CheckerScore checker_score = config.validator_scores            ? CheckerScore::Free
                                       : !config.legacy() && own_checking ? CheckerScore::Optional
                                                                          : CheckerScore::Forbidden;
    // As in problemtools, the keys that older packages keep in problem.yaml hold for every group.
    const Yaml& grading = problem_grading(config);
    const bool minimised = chosen_is(grading["objective"], "min", "max");
    const std::string on_reject = grading["on_reject"].text_or("");
    const bool on_reject_given = on_reject == "first_error" || on_reject == "grade";
    if (!on_reject_given)
        note_unused_keys(grading, "on_reject", "here it can be first_error or grade", problem.warnings);
    // Inner groups come after the group that holds them, which needs their maxima.
    for (std::size_t i = scoring.groups.size(); i-- > 0;) {
        ScoreGroup& group = scoring.groups[i];
        const auto setting = [&](const char* key) -> const Yaml& { return data.inherited(group.name, key); };
        const auto shared = [&](const char* key) -> const Yaml& { return grading[key] ? grading[key] : setting(key); };
        group.stop_at_failure =
            on_reject_given ? on_reject == "first_error" : !chosen_is(setting("on_reject"), "continue", "break");
        if (chosen_is(setting("grading"), "custom", "default")) {
            group.grader_args = setting("grader_flags").words();
            if (!scoring.custom_grader) scoring.custom_grader = read_custom_grader(package);
        } else {
            apply_grader_flags(setting("grader_flags"), scoring, group);
        }
        const TestWorth worth{shared("accept_score").number_or(1, -greatest_score, greatest_score),
                              shared("reject_score").number_or(0, -greatest_score, greatest_score), checker_score};
        for (const ScoreGroup::Member& member : group.members) {
            if (!member.is_group) scoring.tests[member.index] = worth;
        }
        read_range(shared("range"), group);
        const std::optional<double> top = group.range_top;
        const std::optional<double> attainable = attainable_score(scoring, group);
        if (!minimised) group.max_score = top && attainable ? std::min(top, attainable) : top ? top : attainable;
    }
    return scoring;
}

/// By its name in 2025-09, or by the one that the draft gave it under "scoring".
const Yaml& scoring_setting(const IcpcData& data, const std::string& folder, const char* key, const char* draft_key) {
    return data.own(folder, key) ? data.own(folder, key) : data.own(folder, "scoring")[draft_key];
}

void read_group_rules(const IcpcData& data, Scoring& scoring, std::size_t index) {
    ScoreGroup& group = scoring.groups[index];
    const bool secret = group.name == "secret";
    const Yaml& aggregation = scoring_setting(data, group.name, "score_aggregation", "aggregation");
    const std::string mode = aggregation.text_or(secret ? "sum" : "pass-fail");
    if (mode != "sum" && mode != "min" && mode != "pass-fail")
        aggregation.fail(aggregation.key() + " must be pass-fail, sum or min, not " + quote(mode));
    group.aggregation = mode == "sum" ? Aggregation::Sum : mode == "min" ? Aggregation::Min : Aggregation::AllOrNothing;
    const Yaml& most = scoring_setting(data, group.name, "max_score", "score");
    if (most.text_or(secret ? "" : "unbounded") != "unbounded")
        group.max_score = most.number_or(100, 0, greatest_score);
    for (const Yaml& needed : scoring_setting(data, group.name, "require_pass", "require_pass").items()) {
        const auto earlier = std::ranges::find_if(scoring.groups, [&](const ScoreGroup& other) {
            return other.name == needed.text() || other.name == "secret/" + needed.text();
        });
        if (needed.text() == "sample" && earlier == scoring.groups.end()) continue;
        const auto position = static_cast<std::size_t>(earlier - scoring.groups.begin());
        if (position == 0 || position >= index || earlier->name == "secret")
            needed.fail("require_pass must name sample or an earlier group, not " + quote(needed.text()));
        group.prerequisites.push_back(position);
    }
}

/// Groups that state no maximum share what a bounded secret has left.
void settle_maxima(const Package& package, Scoring& scoring, ScoreGroup& secret, Problem& problem) {
    if (!std::ranges::all_of(secret.members, &ScoreGroup::Member::is_group) || !secret.max_score) return;
    std::vector<ScoreGroup*> unstated;
    double stated = 0;
    for (const ScoreGroup::Member& member : secret.members) {
        stated += scoring.groups[member.index].max_score.value_or(0);
        if (!scoring.groups[member.index].max_score) unstated.push_back(&scoring.groups[member.index]);
    }
    const bool summed = secret.aggregation == Aggregation::Sum;
    if (summed && stated > *secret.max_score + score_slack) {
        package.fail("data/secret",
                     fmt::format("the groups are worth {}, more than its max_score of {}", stated, *secret.max_score));
    }
    for (ScoreGroup* group : unstated) {
        group->max_score =
            summed ? (*secret.max_score - stated) / static_cast<double>(unstated.size()) : *secret.max_score;
        problem.warnings.push_back(
            fmt::format("{} has no max_score; {} is assumed", printable_line(group->name), *group->max_score));
    }
    if (summed && unstated.empty() && stated < *secret.max_score - score_slack) {
        problem.warnings.push_back(
            fmt::format("the groups are worth only {} of the {} that secret is", stated, *secret.max_score));
    }
}

void set_test_worths(const Package& package, Scoring& scoring, ScoreGroup& group) {
    if (group.aggregation == Aggregation::AllOrNothing && !group.max_score)
        package.fail("data/" + group.name, "a pass-fail group needs a max_score");
    const auto groups =
        static_cast<std::size_t>(std::ranges::count(group.members, true, &ScoreGroup::Member::is_group));
    if (groups == group.members.size()) return;
    if (groups > 0) package.fail("data/" + group.name, "holds both groups and tests outside them");
    group.stop_at_failure = group.aggregation != Aggregation::Sum;
    TestWorth worth{group.max_score.value_or(0), 0, group.max_score ? CheckerScore::Bounded : CheckerScore::Required};
    if (group.aggregation == Aggregation::Sum) worth.accepted /= static_cast<double>(group.members.size());
    if (group.aggregation == Aggregation::AllOrNothing)
        worth.checker_score = group.name == "sample" ? CheckerScore::Ignored : CheckerScore::Forbidden;
    for (const ScoreGroup::Member& member : group.members) scoring.tests[member.index] = worth;
}

Scoring read_current_scoring(const Package& package, const IcpcData& data, Problem& problem) {
    for (const auto& [folder, settings] : data.folder_settings) {
        if (!folder.starts_with("secret"))
            note_unused_keys(settings, current_scoring_keys, "only secret and its groups are scored", problem.warnings);
        if (settings["scoring"].is_map())
            settings["scoring"].warn_of_unknown_keys("score aggregation require_pass", problem.warnings);
        note_unused_keys(settings, "reject_score", "a failed test scores 0 in this version", problem.warnings);
        if (std::ranges::count(folder, '/') < 2) continue;
        for (const char* key : {"max_score", "score_aggregation", "require_pass", "scoring"}) {
            if (settings[key]) settings[key].unsupported("a scored group inside another");
        }
    }
    Scoring scoring = groups_by_folder(problem, [&](const std::string& folder) {
        return folder_of(folder).empty() || (folder_of(folder) == "secret" && data.folder_settings.contains(folder));
    });
    const auto secret = std::ranges::find(scoring.groups, "secret", &ScoreGroup::name);
    if (secret == scoring.groups.end()) package.fail("data/secret", "a scored problem needs secret tests");
    for (std::size_t i = 1; i < scoring.groups.size(); ++i) {
        if (scoring.groups[i].name != "sample") {
            read_group_rules(data, scoring, i);
        } else {
            scoring.groups[i].aggregation = Aggregation::AllOrNothing;
            scoring.groups[i].max_score = 0;
        }
    }
    settle_maxima(package, scoring, *secret, problem);
    for (std::size_t i = 1; i < scoring.groups.size(); ++i) set_test_worths(package, scoring, scoring.groups[i]);
    scoring.groups[0].max_score = secret->max_score;
    return scoring;
}

bool has_legacy_scoring_keys(const IcpcData& data) {
    return std::ranges::any_of(data.folder_settings, [](const auto& folder) {
        const Yaml& settings = folder.second;
        return settings["on_reject"] || settings["grading"] || settings["grader_flags"] || settings["accept_score"] ||
               settings["range"];
    });
}

}  // namespace

void note_unused_scoring(const IcpcConfig& config, const IcpcData& data, Problem& problem) {
    constexpr std::string_view reason = "the problem is pass-fail, so every test must pass";
    note_unused_keys(config.yaml, "grading scoring", reason, problem.remarks);
    for (const auto& [folder, settings] : data.folder_settings) {
        const std::vector<std::string> flags = settings["grader_flags"].words();
        const bool lenient =
            settings["grading"].text_or("") == "custom" || std::ranges::any_of(flags, [](const std::string& flag) {
                return flag == "always_accept" || flag == "accept_if_any_accepted" || flag == "ignore_sample";
            });
        note_unused_keys(settings, "grading grader_flags", reason, lenient ? problem.warnings : problem.remarks);
        note_unused_keys(settings, fmt::format("{} accept_score reject_score range", current_scoring_keys), reason,
                         problem.remarks);
    }
}

Scoring read_icpc_scoring(Package& package, const IcpcConfig& config, const IcpcData& data, Problem& problem) {
    if (config.legacy()) return read_legacy_scoring(package, config, data, problem);
    if (!has_legacy_scoring_keys(data)) {
        note_unused_keys(config.yaml, "grading scoring", "this version keeps its scoring in test_group.yaml",
                         problem.warnings);
        return read_current_scoring(package, data, problem);
    }
    if (config.version == IcpcVersion::Current)
        problem.warnings.emplace_back("the groups have legacy keys, and are scored by the legacy rules");
    return read_legacy_scoring(package, config, data, problem);
}

}  // namespace grader
