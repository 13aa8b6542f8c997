#include "grader/problem/others/other_judges.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/problem/plain/tests.hpp"
#include "grader/problem/programs.hpp"

namespace grader {
namespace {

struct UnusedProgram {
    bool interactor = false;
    bool sure = false;
};

std::string start_of_file(Package& package, const std::string& path) {
    if (package.peek(path) != Package::Kind::File) return "";
    return try_read_file(package.locate(path), 64 * KiB).value_or("");
}

/// By its calls of testlib, else by its name. Scripts that run a solution on the tests often have such names too.
std::optional<UnusedProgram> checker_or_interactor(Package& package, const std::string& path) {
    const std::string extension = lower_extension_of(path);
    if (!is_program_file(path) && !extension.empty() && !is_one_of(extension, ".exe .dll .jar")) return std::nullopt;
    const std::string text = is_program_file(path) ? start_of_file(package, path) : "";
    const auto holds = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (holds("testlib.h\"") || holds("testlib.h>")) {
        if (holds("registerInteraction(")) return UnusedProgram{true, true};
        if (holds("registerTestlibCmd(") || holds("registerLemonChecker(")) return UnusedProgram{false, true};
    }
    const bool runs_others = extension == ".sh" || holds("system(") || holds("subprocess");
    const std::string stem = to_lower(stem_of(path));
    const std::string folder = to_lower(name_of(folder_of(path)));
    const std::vector<std::string> words = words_of_name(stem_of(path));
    const auto has_word = [&](std::string_view list) {
        return std::ranges::any_of(words, [&](const std::string& word) { return is_one_of(word, list); });
    };
    if (stem == "interactor" || folder == "interactor") return UnusedProgram{true, !runs_others};
    if (has_word("spj tpj") || is_one_of(stem, "chk checker special_judge specialjudge output_validator") ||
        is_one_of(folder, "checker spj output_validator"))
        return UnusedProgram{false, !runs_others};
    if (has_word("interactor interact")) return UnusedProgram{true, false};
    if (has_word("checker chk") || is_one_of(stem, "check judger scorer compare comparator"))
        return runs_others ? std::nullopt : std::optional(UnusedProgram());
    return std::nullopt;
}

/// Refuses what plain judging would get wrong, and returns the flags that give the file's limits.
std::string review_uoj_settings(Package& package, const std::string& path, bool refuse, Problem& problem) {
    std::map<std::string, std::string> settings;
    const std::string text = decode_text(start_of_file(package, path));
    for (const std::string_view line : split(text, '\n')) {
        if (const std::vector<std::string> words = split_words(line); words.size() == 2) settings[words[0]] = words[1];
    }
    const auto lacks = [&](const std::string& feature, std::string_view remedy) {
        if (refuse) package.unsupported(path, feature, remedy);
        problem.warnings.push_back(fmt::format("{}: {} is not used", package.shown(path), feature));
    };
    for (const char* key : {"submit_answer", "with_implementer"}) {
        if (settings[key] == "on") package.unsupported(path, fmt::format("UOJ's {}", key));
    }
    if (settings["interaction_mode"] == "on" && !problem.interactor)
        package.unsupported(path, "UOJ's interaction_mode", "name a testlib interactor in grader.yaml");
    if (problem.checkers.empty() && !problem.interactor) {
        const std::string& builtin = settings["use_builtin_checker"];
        if (settings["use_builtin_judger"] == "off") lacks("a judger of its own", "give a checker with --checker");
        if (!builtin.empty() && !is_one_of(builtin, "ncmp wcmp icmp hcmp lcmp fcmp"))
            lacks("the built-in checker " + quote(builtin), "give --tolerance, --ignore-case or --checker instead");
    }
    if (!parse_finite_number(settings["time_limit"]) || !is_number(settings["memory_limit"])) return "";
    return fmt::format("--time {}s --memory {}MiB", settings["time_limit"], settings["memory_limit"]);
}

}  // namespace

bool is_one_of(std::string_view word, std::string_view words) {
    return !word.empty() && std::ranges::count(split(words, ' '), word) > 0;
}

bool checker_is_replaced(Package& package, const LoadOptions& options) {
    const Yaml settings = package.yaml("grader.yaml");
    return options.checker || settings["checker"] || settings["comparison"];
}

void report_unused_checkers(Package& package, const std::vector<std::string>& files, bool refuse, Problem& problem) {
    if (problem.interactor) return;
    for (const std::string& path : files) {
        const std::optional<UnusedProgram> found = checker_or_interactor(package, path);
        if (!found || (!found->interactor && !problem.checkers.empty())) continue;
        const char* role = found->interactor ? "an interactor" : "a checker";
        const char* remedy = found->interactor ? "name it as the interactor in grader.yaml"
                                               : "if it takes testlib's arguments, give it with --checker";
        if (refuse && found->sure) {
            throw InputError("unsupported_problem",
                             fmt::format("{} looks like {}, without which right programs may be rejected: {}; to "
                                         "compare tokens all the same, give --case-sensitive",
                                         package.shown(path), role, remedy));
        }
        problem.warnings.push_back(fmt::format("{} may be {}, but is not run: {}", package.shown(path), role, remedy));
    }
}

void report_unread_settings(Package& package, const std::vector<std::string>& files, bool refuse, Problem& problem) {
    for (const std::string& path : files) {
        const std::string name = to_lower(name_of(path));
        if (!is_one_of(name,
                       "problem.conf config.yaml config.yml config.ini config.json data.yml init.yml problem.json "
                       "problem.cfg problem.ini problem.toml settings.cfg subtasks.json") &&
            !name.ends_with(".cdf"))
            continue;
        const std::string flags = name == "problem.conf" ? review_uoj_settings(package, path, refuse, problem) : "";
        problem.warnings.push_back(
            fmt::format("{} is not read, so no limit or subtask in it applies; {}", package.shown(path),
                        flags.empty() ? "--time and --memory set the limits" : "its limits are " + flags));
    }
}

void warn_of_token_comparison(std::string_view judge, Problem& problem) {
    if (!problem.checkers.empty() || problem.interactor) return;
    problem.warnings.push_back(
        fmt::format("output is compared by tokens, while {} also minds how they are laid out in lines; with "
                    "--space-sensitive all white space counts",
                    judge));
}

void KeyCheck::operator()(const Yaml& map, std::string_view used, std::string_view refused) {
    for (const Yaml& entry : map.entries()) {
        const bool empty = !entry || (entry.is_list() && entry.items().empty()) ||
                           (entry.is_scalar() && is_one_of(to_lower(entry.text()), "false 0"));
        if (is_one_of(entry.key(), refused)) {
            if (!empty) entry.unsupported(entry.key());
        } else if (!is_one_of(entry.key(), used) && warned_.insert(entry.key()).second) {
            const std::optional<std::string> meant = nearest(entry.key(), split_words(used));
            problem_.warnings.push_back(entry.located(fmt::format("the key {} is ignored{}", quote(entry.key()),
                                                                  meant ? "; did you mean " + *meant + "?" : "")));
        }
    }
}

}  // namespace grader
