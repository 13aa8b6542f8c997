#include "grader/problem/solutions.hpp"

#include <algorithm>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/problem/programs.hpp"

namespace grader {
namespace {

/// In the spelling of the folders or of DOMjudge.
std::vector<Verdict> verdicts_named(std::string_view word) {
    using enum Verdict;
    static const std::map<std::string, std::vector<Verdict>> names = {
        {"accepted", {AC}},           {"correct", {AC}},
        {"wrong_answer", {WA}},       {"no_output", {WA}},
        {"presentation_error", {WA}}, {"time_limit_exceeded", {TLE}},
        {"timelimit", {TLE}},         {"time_limit", {TLE}},
        {"run_time_error", {RTE}},    {"runtime_error", {RTE}},
        {"run_error", {RTE}},         {"memory_limit_exceeded", {MLE}},
        {"memory_limit", {MLE}},      {"output_limit_exceeded", {OLE}},
        {"output_limit", {OLE}},      {"compile_error", {CE}},
        {"compiler_error", {CE}},     {"rejected", {WA, TLE, RTE}},
        {"brute_force", {TLE, RTE}}};
    const auto found = names.find(replace_all(to_lower(trim(word)), "-", "_"));
    return found == names.end() ? std::vector<Verdict>() : found->second;
}

/// The rest of the line after a mark such as "@expected_results@:"; `text` is in lower case.
std::optional<std::string_view> text_after_mark(std::string_view text, std::string_view mark) {
    const std::size_t at = text.find(mark);
    if (at == std::string_view::npos) return std::nullopt;
    text.remove_prefix(at + mark.size());
    return trim(text.substr(0, std::min(text.find('\n'), text.find("*/"))));
}

std::string marked_text(Package& package, const std::string& path) {
    std::string text;
    for (const std::string& file :
         package.has_folder(path) ? package.files_beneath(path) : std::vector<std::string>{""}) {
        const std::string whole = path_in(path, file);
        if (is_program_file(whole) && package.peek(whole) == Package::Kind::File)
            text += package.read(whole, max_source_bytes) + "\n";
    }
    return to_lower(text);
}

int reference_rank(const Solution& solution) {
    const std::string_view extension = extension_of(solution.name);
    return extension == ".cpp" || extension == ".cc" || extension == ".c" ? 0
           : extension == ".java"                                         ? 1
           : extension == ".py"                                           ? 2
                                                                          : 3;
}

}  // namespace

const std::map<std::string, Expectation>& standard_folders() {
    using enum Verdict;
    static const std::map<std::string, Expectation> folders = {
        {"accepted", {.permitted = {AC}}},
        {"wrong_answer", {.permitted = {AC, WA}, .required = {WA}}},
        {"time_limit_exceeded", {.permitted = {AC, TLE}, .required = {TLE}}},
        {"run_time_error", {.permitted = {AC, RTE}, .required = {RTE}}},
        {"rejected", {.required = {WA, TLE, RTE}}},
        {"brute_force", {.permitted = {AC, TLE, RTE}, .required = {TLE, RTE}}}};
    return folders;
}

std::vector<Verdict> with_finer_verdicts(std::vector<Verdict> verdicts) {
    const auto has = [&](Verdict verdict) { return std::ranges::find(verdicts, verdict) != verdicts.end(); };
    if (has(Verdict::RTE) && !has(Verdict::MLE)) verdicts.push_back(Verdict::MLE);
    if ((has(Verdict::WA) || has(Verdict::RTE)) && !has(Verdict::OLE)) verdicts.push_back(Verdict::OLE);
    return verdicts;
}

std::string either_of(const std::vector<Verdict>& verdicts) {
    std::vector<std::string> names;
    for (const Verdict verdict : verdicts) names.emplace_back(to_string(verdict));
    return join(names, " or ");
}

Solution solution_at(Package& package, std::string_view path, std::string_view name) {
    Solution solution{std::string(name), package.locate(path), package.root()};
    if (path.ends_with(".py2")) solution.language = "python2";
    if (path.ends_with(".py")) {
        const std::string start = try_read_file(solution.path, 128).value_or("");
        if (start.starts_with("#!") && start.find("python2") < start.find('\n')) solution.language = "python2";
    }
    // In packages, .pl is Prolog unless it says otherwise.
    const auto files = extension_of(path).empty() ? package.files_beneath(path) : std::vector<std::string>();
    const bool has_prolog = std::ranges::any_of(files, [](const std::string& file) { return file.ends_with(".pl"); });
    if (has_prolog || (path.ends_with(".pl") && !has_text(try_read_file(solution.path, 128).value_or(""), "perl")))
        solution.language = "prolog";
    return solution;
}

Solution solution_at(Package& package, std::string_view path, std::string_view name,
                     const std::vector<Verdict>& verdicts) {
    Solution solution = solution_at(package, path, name);
    solution.declared = either_of(verdicts);
    solution.expectations.push_back({.overall = true, .permitted = with_finer_verdicts(verdicts)});
    solution.sets_time_limit = verdicts == std::vector{Verdict::AC};
    return solution;
}

std::vector<std::string> solution_names(Package& package, std::string_view folder, Problem& problem) {
    std::vector<std::string> names;
    for (const Package::Entry& verdict : package.list(folder)) {
        if (verdict.kind != Package::Kind::Folder || is_litter(verdict.name)) continue;
        for (const Package::Entry& entry : package.list(path_in(folder, verdict.name))) {
            if (is_litter(entry.name)) continue;
            const std::string name = path_in(verdict.name, entry.name);
            if (entry.kind == Package::Kind::Folder ||
                (is_program_file(name) && package.has_file(path_in(folder, name)))) {
                names.push_back(name);
            } else {
                problem.remarks.push_back(package.shown(path_in(folder, name)) + " is not a program, and is left out");
            }
        }
    }
    return names;
}

std::optional<Solution> declared_solution(Package& package, std::string_view folder, const std::string& name,
                                          Problem& problem) {
    const std::string path = path_in(folder, name);
    const std::string_view kind = folder_of(name);
    const bool partial = kind == "partially_accepted";
    // Only the legacy rules call a submission accepted that fails some of the groups.
    const bool any_verdict = partial && problem.scoring && !problem.scoring->rejection_scores_zero;
    std::vector<Verdict> verdicts = verdicts_named(partial && !any_verdict ? "accepted" : kind);
    const bool standard =
        kind == "accepted" || kind == "wrong_answer" || kind == "time_limit_exceeded" || kind == "run_time_error";
    const std::string text = standard && !problem.scoring ? "" : marked_text(package, path);
    if (const auto listed = text_after_mark(text, "@expected_results@:"); listed && !standard) {
        verdicts.clear();
        for (const std::string_view word : split(*listed, ',')) {
            const std::vector<Verdict> named = verdicts_named(word);
            if (named.empty())
                problem.remarks.push_back(package.shown(path) + ": unknown expected result " + quote(trim(word)));
            verdicts.insert(verdicts.end(), named.begin(), named.end());
        }
    }
    const std::optional<double> score = parse_finite_number(text_after_mark(text, "@expected_score@:").value_or(""));
    if (verdicts.empty() && !score && !partial) return std::nullopt;
    Solution solution = solution_at(package, path, name, verdicts);
    if (score) {
        solution.expectations[0].score = {*score, *score};
        solution.declared =
            trim(solution.declared + " score " + std::string(*text_after_mark(text, "@expected_score@:")));
    }
    const std::optional<double> best = problem.scoring ? problem.scoring->groups[0].max_score : std::nullopt;
    if (partial || (score && best && *score < *best - score_slack)) {
        if (!score) solution.declared = "partial score";
        solution.expectations[0].below_full_score = true;
        solution.sets_time_limit = false;
    }
    return solution;
}

void add_solution_folders(Package& package, std::string_view folder, Problem& problem) {
    for (const std::string& name : solution_names(package, folder, problem)) {
        if (std::optional<Solution> solution = declared_solution(package, folder, name, problem)) {
            problem.solutions.push_back(std::move(*solution));
        } else {
            problem.remarks.push_back(package.shown(path_in(folder, name)) + " declares no verdict, and is left out");
        }
    }
}

std::vector<Source> accepted_sources(const Problem& problem, std::size_t most) {
    std::vector<const Solution*> accepted;
    for (const Solution& solution : problem.solutions) {
        if (solution.language == "python2" || solution.language == "prolog") continue;
        if (solution.declared == "AC" || solution.name.starts_with("accepted/")) accepted.push_back(&solution);
    }
    std::ranges::stable_sort(accepted, {}, [](const Solution* solution) { return reference_rank(*solution); });
    std::vector<Source> sources;
    for (const Solution* solution : accepted) {
        try {
            if (sources.size() < most) sources.push_back(read_solution(problem, *solution));
        } catch (const InputError&) {
            continue;  // Verifying the problem reports it.
        }
    }
    return sources;
}

std::optional<Source> first_accepted_source(const Problem& problem) {
    std::vector<Source> sources = accepted_sources(problem, 1);
    return sources.empty() ? std::nullopt : std::optional(std::move(sources[0]));
}

}  // namespace grader
