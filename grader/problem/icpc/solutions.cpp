// What an ICPC package declares of its submissions.
#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/problem/icpc/glob.hpp"
#include "grader/problem/icpc/icpc.hpp"
#include "grader/problem/programs.hpp"
#include "grader/problem/solutions.hpp"

namespace grader {
namespace {

/// One requirement of submissions.yaml or of a default folder.
struct SubmissionRule {
    Expectation expectation;  ///< In the format's own four verdicts.
    std::string scope;        ///< The tests' pattern; empty for all.
    std::optional<bool> bounds_time_limit;
};

std::optional<Expectation> folder_default(std::string_view folder) {
    const auto found = standard_folders().find(std::string(folder));
    return found == standard_folders().end() ? std::nullopt : std::optional(found->second);
}

std::vector<Verdict> listed_verdicts(const Yaml& list) {
    std::vector<Verdict> verdicts;
    for (const std::string& word : list.words()) {
        const Verdict verdict = parse_verdict(word).value_or(Verdict::Skipped);
        if (verdict == Verdict::Skipped) list.fail(quote(word) + " is not a verdict such as AC, WA, TLE or RTE");
        verdicts.push_back(verdict);
    }
    return verdicts;
}

SubmissionRule read_rule(const Yaml& entry, Expectation expectation) {
    if (entry["permitted"]) expectation.permitted = listed_verdicts(entry["permitted"]);
    if (entry["required"]) expectation.required = listed_verdicts(entry["required"]);
    if (const std::vector<Yaml> ends = entry["score"].items(); !ends.empty()) {
        expectation.score = {ends.front().number(-1e15, 1e15), ends.back().number(-1e15, 1e15)};
        if (ends.size() > 2 || expectation.score->first > expectation.score->second)
            entry["score"].fail("score must be a number, or the two ends of a range");
    }
    expectation.message = entry["message"].text_or("");
    SubmissionRule rule{std::move(expectation)};
    const Yaml& use = entry["use_for_time_limit"];
    if (use.text_or("") == "lower") {
        rule.bounds_time_limit = true;
        if (rule.expectation.permitted.empty()) rule.expectation.permitted = {Verdict::AC, Verdict::WA, Verdict::RTE};
    } else if (use.text_or("") == "upper") {
        rule.expectation.required = {Verdict::TLE};
    } else if (!use.flag_or(true)) {
        rule.bounds_time_limit = false;
    }
    return rule;
}

/// One top-level entry of submissions.yaml.
struct SubmissionEntry {
    const Yaml& yaml;
    Glob glob;
    std::vector<SubmissionRule> rules;
};

void add_scoped_rules(SubmissionEntry& entry, const Yaml& scoped, Problem& problem) {
    const Glob glob(scoped.key(), scoped.located(quote(scoped.key())));
    SubmissionRule rule = read_rule(scoped, {});
    rule.scope = scoped.key();
    scoped.warn_of_unknown_keys("permitted required score message use_for_time_limit", problem.remarks);
    const std::size_t rules_before = entry.rules.size();
    if (rule.expectation.score && problem.scoring) {
        for (const ScoreGroup& group : problem.scoring->groups) {
            if (group.name.empty() || !glob.matches(group.name) || glob.matches(folder_of(group.name))) continue;
            entry.rules.push_back({{.score = rule.expectation.score, .group = group.name}, group.name});
        }
    }
    if (entry.rules.size() == rules_before)
        note_unused_keys(scoped, "score", "no scored group has this name", problem.remarks);
    rule.expectation.score.reset();
    for (std::size_t i = 0; i < problem.tests.size(); ++i) {
        if (glob.matches(problem.tests[i].name)) rule.expectation.tests.push_back(i);
    }
    if (rule.expectation.tests.empty())
        problem.remarks.push_back(scoped.located(quote(scoped.key()) + " matches no test"));
    else
        entry.rules.push_back(std::move(rule));
}

std::vector<SubmissionEntry> read_submission_entries(const Yaml& file, Problem& problem) {
    constexpr std::size_t max_patterns = 2000;
    const std::vector<std::string> keys =
        split_words("language entrypoint authors model_solution permitted required score message use_for_time_limit");
    std::vector<SubmissionEntry> entries;
    std::size_t patterns = 0;
    for (const Yaml& yaml : file.entries()) {
        entries.push_back({yaml,
                           Glob(yaml.key(), yaml.located(quote(yaml.key()))),
                           {read_rule(yaml, folder_default(yaml.key()).value_or(Expectation()))}});
        for (const Yaml& inner : yaml.entries()) {
            if (std::ranges::find(keys, inner.key()) != keys.end()) continue;
            ++patterns;
            if (inner.is_map())
                add_scoped_rules(entries.back(), inner, problem);
            else
                problem.remarks.push_back(inner.located("unknown key " + quote(inner.key())));
            if (patterns > max_patterns) break;
        }
        if (++patterns > max_patterns) yaml.fail(fmt::format("there are more than {} patterns", max_patterns));
    }
    return entries;
}

std::string in_short(const SubmissionRule& rule) {
    const Expectation& expectation = rule.expectation;
    std::string text = either_of(expectation.required.empty() ? expectation.permitted : expectation.required);
    if (const auto& score = expectation.score) {
        text += fmt::format(score->first == score->second ? fmt::runtime(" score {}") : fmt::runtime(" score {} to {}"),
                            score->first, score->second);
    }
    if (text.empty()) return expectation.message.empty() ? "" : "a message";
    return std::string(trim(text)) + (rule.scope.empty() ? "" : " on " + rule.scope);
}

void add_rule(Solution& solution, SubmissionRule rule) {
    const std::string summary = in_short(rule);
    if (summary.empty()) return;
    if (summary != solution.declared) solution.declared += (solution.declared.empty() ? "" : ", ") + summary;
    Expectation& expectation = rule.expectation;
    const bool never_slow =
        !expectation.permitted.empty() && std::ranges::count(expectation.permitted, Verdict::TLE) == 0;
    if (rule.bounds_time_limit.value_or(never_slow)) {
        std::vector<std::size_t> timed;
        std::ranges::set_union(solution.timed_tests, expectation.tests, std::back_inserter(timed));
        solution.sets_time_limit = solution.sets_time_limit || expectation.tests.empty();
        solution.timed_tests = solution.sets_time_limit ? std::vector<std::size_t>() : timed;
    }
    expectation.permitted = with_finer_verdicts(expectation.permitted);
    expectation.required = with_finer_verdicts(expectation.required);
    solution.expectations.push_back(std::move(expectation));
}

void read_current_solutions(Package& package, const std::string& folder, Problem& problem) {
    const Yaml file = package.yaml(path_in(folder, "submissions.yaml"));
    const std::vector<SubmissionEntry> entries = read_submission_entries(file, problem);
    for (const std::string& name : solution_names(package, folder, problem)) {
        Solution solution = solution_at(package, path_in(folder, name), name);
        const std::optional<Expectation> usual = folder_default(folder_of(name));
        if (usual && std::ranges::find(file.entries(), folder_of(name), &Yaml::key) == file.entries().end())
            add_rule(solution, {*usual});
        for (const SubmissionEntry& entry : entries) {
            if (!entry.glob.matches(name)) continue;
            for (const SubmissionRule& rule : entry.rules) add_rule(solution, rule);
            if (entry.yaml["language"]) solution.language = language_from_code(entry.yaml["language"].text());
            solution.entry_point = entry.yaml["entrypoint"].text_or(solution.entry_point);
        }
        if (solution.expectations.empty()) {
            const std::optional<Solution> declared = declared_solution(package, folder, name, problem);
            solution.declared = declared ? declared->declared : "anything";
            solution.expectations = declared ? declared->expectations : std::vector<Expectation>();
        }
        problem.solutions.push_back(std::move(solution));
    }
    for (const SubmissionEntry& entry : entries) {
        const auto matches = [&](const Solution& solution) { return entry.glob.matches(solution.name); };
        if (!folder_default(entry.yaml.key()) && std::ranges::none_of(problem.solutions, matches))
            problem.remarks.push_back(entry.yaml.located(quote(entry.yaml.key()) + " matches no submission"));
    }
}

/// Where the tests alone fix the best score, an accepted submission must reach it.
void expect_full_score(Problem& problem) {
    const Scoring& scoring = *problem.scoring;
    const std::optional<double> best = scoring.groups[0].max_score;
    const bool fixed = std::ranges::all_of(scoring.tests, [](const TestWorth& worth) {
        return worth.checker_score == TestWorth::CheckerScore::Forbidden;
    });
    if (!best || !fixed || scoring.custom_grader) return;
    for (Solution& solution : problem.solutions) {
        if (solution.declared == "AC") solution.expectations[0].score = {*best, *best};
    }
}

}  // namespace

void read_icpc_solutions(Package& package, const std::string& folder, const IcpcConfig& config, Problem& problem) {
    if (config.legacy())
        add_solution_folders(package, folder, problem);
    else
        read_current_solutions(package, folder, problem);
    std::erase_if(problem.solutions, [&](const Solution& solution) {
        return is_ignored(package, config, path_in(folder, solution.name), problem.remarks);
    });
    if (config.legacy() && problem.scoring) expect_full_score(problem);
}

}  // namespace grader
