// The format declares verdicts test by test, and knows four of them. A declaration about the final verdict alone
// becomes "on some test", and the rule of the solution's folder is loosened where it would ask for more.

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "grader/base/text.hpp"
#include "grader/problem/solutions.hpp"
#include "grader/verify/pack/parts.hpp"

namespace grader {
namespace {

using VerdictSet = std::set<Verdict>;

VerdictSet any_verdict() {
    return {Verdict::AC, Verdict::WA, Verdict::TLE, Verdict::RTE};
}

struct VerdictRule {
    VerdictSet permitted = any_verdict();
    VerdictSet required = any_verdict();
};

/// Empty if it lists only CE or JE.
VerdictSet in_format_verdicts(const std::vector<Verdict>& verdicts) {
    if (verdicts.empty()) return any_verdict();
    VerdictSet set;
    for (const Verdict verdict : verdicts) {
        if (verdict == Verdict::MLE) set.insert(Verdict::RTE);
        if (any_verdict().contains(verdict)) set.insert(verdict);
    }
    if (!set.contains(Verdict::RTE) && std::ranges::count(verdicts, Verdict::OLE) > 0) set.insert(Verdict::WA);
    return set;
}

VerdictRule rule_of(const Expectation& expectation, std::optional<double> full_score) {
    VerdictRule rule{in_format_verdicts(expectation.permitted), in_format_verdicts(expectation.required)};
    if (!expectation.overall) return rule;
    const VerdictSet& final = expectation.required.empty() ? rule.permitted : rule.required;
    const bool partial = expectation.below_full_score || (expectation.score && expectation.score->first < full_score);
    if (final == VerdictSet{Verdict::AC} && !partial) return {.permitted = final};
    return {.required = final.contains(Verdict::AC) ? any_verdict() : final};
}

std::map<std::string, VerdictRule> standard_rules() {
    std::map<std::string, VerdictRule> rules;
    for (const auto& [folder, expectation] : standard_folders()) rules[folder] = rule_of(expectation, {});
    return rules;
}

void tighten(VerdictRule& rule, const VerdictRule& other) {
    std::erase_if(rule.permitted, [&](Verdict verdict) { return !other.permitted.contains(verdict); });
    if (other.required.size() < rule.required.size()) rule.required = other.required;
}

/// Writes the parts of `rule` that `implied` does not say already.
void write_rule(const VerdictRule& rule, const VerdictRule& implied, Json& entry) {
    const auto write = [&](const char* key, const VerdictSet& verdicts) {
        entry[key] = Json::array();
        for (const Verdict verdict : verdicts) entry[key].push_back(to_string(verdict));
    };
    if (rule.permitted != implied.permitted) write("permitted", rule.permitted);
    if (rule.required != implied.required) write("required", rule.required);
}

/// A solution's declarations in the format's terms.
struct Declaration {
    VerdictRule rule;  ///< For all its tests.
    Json entry = Json::object();
};

class Declarations {
public:
    Declarations(const Problem& problem, const std::vector<PackedGroup>& groups, const std::vector<std::string>& names)
        : problem_(problem), groups_(groups), test_names_(names) {}

    [[nodiscard]] Declaration of(const Solution& solution) const {
        Declaration declaration;
        for (const Expectation& expectation : solution.expectations) {
            const std::string scope = scope_of(expectation.tests);
            const VerdictRule rule = rule_of(expectation, groups_.at(1).max_score);
            if (scope.empty()) tighten(declaration.rule, rule);
            Json keys = Json::object();
            if (!scope.empty()) write_rule(rule, {}, keys);
            if (!expectation.message.empty()) keys["message"] = expectation.message;
            if (!keys.empty()) (scope.empty() ? declaration.entry : declaration.entry[scope]).update(keys);
            write_score(expectation, declaration.entry);
        }
        return declaration;
    }

private:
    /// A pattern for these tests; empty for all.
    [[nodiscard]] std::string scope_of(const std::vector<std::size_t>& tests) const {
        if (tests.empty() || tests.size() == test_names_.size()) return "";
        const auto group = std::ranges::find(groups_, tests, &PackedGroup::tests);
        if (group != groups_.end()) return group->path;
        std::vector<std::string> names;
        for (const std::size_t test : tests) names.push_back(test_names_[test]);
        return names.size() == 1 ? names.front() : "{" + join(names, ",") + "}";
    }

    void write_score(const Expectation& expectation, Json& entry) const {
        if (!problem_.scoring) return;
        const std::optional<double> full = groups_.at(1).max_score;
        if (expectation.below_full_score && full) entry["score"] = {0, *full - 0.001};
        if (!expectation.score) return;
        const auto [least, most] = *expectation.score;
        const Json score = least == most ? Json(least) : Json({least, most});
        const auto group = std::ranges::find(groups_, expectation.group, &PackedGroup::origin);
        if (expectation.group.empty()) {
            entry["score"] = score;
        } else if (group != groups_.end()) {
            entry[group->path]["score"] = score;
        }
    }

    const Problem& problem_;
    const std::vector<PackedGroup>& groups_;
    const std::vector<std::string>& test_names_;
};

std::string folder_for(const VerdictRule& rule) {
    if (rule.permitted == VerdictSet{Verdict::AC}) return "accepted";
    for (const auto& [folder, standard] : standard_rules()) {
        if (folder != "accepted" && standard.required == rule.required) return folder;
    }
    return rule.required.contains(Verdict::AC) ? "other" : "rejected";
}

std::string pack_solution_source(const Source& source, const std::string& folder, PackageDraft& draft) {
    const bool as_file = source.files.size() == 1 && fs::path(source.files.front().path).filename() == source.name;
    fs::path name = as_file ? fs::path(source.name) : fs::path(source.name).stem();
    if (name.extension() == ".c++") name.replace_extension(".cpp");
    const std::string path = draft.free_path("submissions/" + folder + "/" + name.native());
    pack_source(source, path, as_file, draft);
    return path.substr(path.find('/') + 1);
}

/// The format has no codes for dialects.
std::string language_code(const std::string& language) {
    return language.starts_with("cpp") ? "" : language == "pypy3" ? "python3" : language;
}

}  // namespace

std::size_t pack_solutions(const Problem& problem, const std::vector<PackedGroup>& groups,
                           const std::vector<std::string>& test_names, PackageDraft& draft) {
    const Declarations declarations(problem, groups, test_names);
    const std::map<std::string, VerdictRule> standard = standard_rules();
    std::map<std::string, VerdictRule> folders = standard;
    std::map<std::string, Declaration> packed;
    for (const Solution& solution : problem.solutions) {
        Declaration declaration = declarations.of(solution);
        if (declaration.rule.permitted.empty() || declaration.rule.required.empty()) {
            draft.warnings.push_back(solution.name + " is left out: the format cannot declare " + solution.declared);
            continue;
        }
        Source source;
        try {
            source = read_solution(problem, solution);
        } catch (const InputError& error) {
            draft.warnings.push_back(solution.name + " is left out: " + error.what());
            continue;
        }
        if (const std::string code = language_code(source.language); !code.empty())
            declaration.entry["language"] = code;
        if (!source.entry_point.empty()) declaration.entry["entrypoint"] = source.entry_point;
        const std::string folder = folder_for(declaration.rule);
        folders[folder].permitted.merge(VerdictSet(declaration.rule.permitted));
        packed.emplace(pack_solution_source(source, folder, draft), std::move(declaration));
    }
    const auto is_accepted = [](const auto& entry) { return entry.first.starts_with("accepted/"); };
    if (std::ranges::none_of(packed, is_accepted) && problem.reference) {
        packed.emplace(pack_solution_source(*problem.reference, "accepted", draft),
                       Declaration{standard.at("accepted")});
    } else if (std::ranges::none_of(packed, is_accepted)) {
        draft.warnings.emplace_back("the problem has no accepted solution, and other judges may ask for one");
    }

    Json document = Json::object();
    for (const auto& [folder, rule] : standard) {
        if (folders[folder].permitted != rule.permitted) write_rule(folders[folder], rule, document[folder]);
    }
    for (auto& [path, declaration] : packed) {
        const std::string folder = path.substr(0, path.find('/'));
        write_rule(declaration.rule, folders[folder], declaration.entry);
        if (declaration.entry.empty() && !standard.contains(folder)) {
            write_rule(declaration.rule, {.permitted = {}}, declaration.entry);
        }
        if (!declaration.entry.empty()) document[path] = declaration.entry;
    }
    if (!document.empty()) draft.add_yaml("submissions/submissions.yaml", document);
    return packed.size();
}

}  // namespace grader
