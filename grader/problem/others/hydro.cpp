// A problem of the Hydro judge: test data with a config.yaml, alone or as the testdata folder of an export.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/problem/formats.hpp"
#include "grader/problem/others/other_judges.hpp"
#include "grader/problem/others/subtasks.hpp"
#include "grader/problem/plain/plain.hpp"
#include "grader/problem/plain/tests.hpp"
#include "grader/problem/programs.hpp"
#include "grader/problem/statements.hpp"

namespace grader {
namespace {

constexpr std::string_view hydro_keys =
    "type time memory checker_type checker interactor validator cases subtasks filename langs time_limit_rate "
    "memory_limit_rate judge_extra_files";
constexpr std::string_view hydro_refused_keys = "user_extra_files multi_pass manager redirect";

std::string hydro_config_path(Package& package, std::string_view folder) {
    const std::string usual = path_in(folder, "config.yaml");
    return package.peek(usual) == Package::Kind::Absent ? path_in(folder, "config.yml") : usual;
}

/// Many tools have a config.yaml. It is Hydro's if at least half of its keys are.
bool has_hydro_config(Package& package, std::string_view folder) {
    const std::string path = hydro_config_path(package, folder);
    if (package.peek(path) != Package::Kind::File) return false;
    try {
        const Yaml config = package.yaml(path);
        const auto known = std::ranges::count_if(config.entries(), [](const Yaml& entry) {
            if (entry.key() != "type") return is_one_of(entry.key(), hydro_keys) || entry.key() == "detail";
            return is_one_of(entry.text(), "default interactive communication submit_answer objective remote_judge");
        });
        return known > 0 && 2 * known >= std::ssize(config.entries());
    } catch (const InputError&) {
        // Reading a damaged one as Hydro's names its fault.
        const std::string text = try_read_file(package.locate(path), max_settings_bytes).value_or("");
        return text.find("memory:") != std::string::npos || text.find("checker_type:") != std::string::npos;
    }
}

/// Our families for one of Hydro's languages, such as "cc.cc17o2"; none if we lack it.
std::vector<std::string> hydro_families(const std::string& language) {
    static const std::map<std::string, std::string> families = {{"c", "c"},
                                                                {"cc", "cpp"},
                                                                {"java", "java"},
                                                                {"kt", "kotlin"},
                                                                {"js", "javascript"},
                                                                {"py.py2", ""},
                                                                {"go", "go"},
                                                                {"rs", "rust"},
                                                                {"py", "python3 pypy3"},
                                                                {"py.py3", "python3"},
                                                                {"py.pypy3", "pypy3"},
                                                                {"cs", "csharp"},
                                                                {"rb", "ruby"},
                                                                {"php", "php"},
                                                                {"hs", "haskell"},
                                                                {"pas", "pascal"},
                                                                {"bash", "bash"}};
    auto found = families.find(language);
    if (found == families.end()) found = families.find(language.substr(0, language.find('.')));
    return found == families.end() ? std::vector<std::string>() : split_words(found->second);
}

/// What does the work of a standard testlib checker, which Hydro lets a problem name without shipping it.
std::optional<Comparison> comparison_like(const std::string& checker) {
    if (is_one_of(checker, "wcmp ncmp icmp hcmp lcmp fcmp")) return Comparison();
    if (is_one_of(checker, "yesno nyesno")) return Comparison{.case_sensitive = false};
    if (is_one_of(checker, "acmp rcmp")) return Comparison{.absolute_tolerance = 1.5e-6};
    const std::map<std::string, double> errors = {{"rcmp4", 1e-4}, {"rcmp6", 1e-6}, {"dcmp", 1e-6}, {"rcmp9", 1e-9}};
    const auto error = errors.find(checker);
    if (error == errors.end()) return std::nullopt;
    return Comparison{.absolute_tolerance = error->second, .relative_tolerance = error->second};
}

/// Shares what is left of `total` among the scores that are 0, in whole points, with the odd ones going to the last.
void share_points(std::vector<double>& scores, double total) {
    for (const double score : scores) total -= score;
    auto open = static_cast<double>(std::ranges::count(scores, 0.0));
    for (double& score : scores) {
        if (score != 0) continue;
        score = std::floor(std::max(total, 0.0) / open--);
        total -= score;
    }
}

class HydroReader {
public:
    HydroReader(Package& package, Problem& problem, const LoadOptions& options)
        : package_(package),
          problem_(problem),
          options_(options),
          folder_(has_hydro_config(package, "") ? "" : "testdata"),
          config_(package.yaml(hydro_config_path(package, folder_))) {}

    void read() {
        const std::string type = config_["type"].text_or("default");
        if (type != "default" && type != "interactive") config_["type"].unsupported("the problem type " + quote(type));
        check_keys_(config_, hydro_keys, hydro_refused_keys);
        problem_.name = hydro_name(package_);
        problem_.output_limit_stated = false;
        read_statements();
        read_languages();
        if (const std::string stem = config_["filename"] ? config_["filename"].text() : ""; !stem.empty()) {
            problem_.input_file = stem + ".in";
            problem_.output_file = stem + ".out";
        }
        if (type == "interactive") {
            if (!config_["interactor"]) config_["type"].fail("an interactive problem needs an interactor");
            problem_.interactor = {program(config_["interactor"]), Protocol::Testlib};
        } else if (!checker_is_replaced(package_, options_)) {
            read_checker();
        }
        if (config_["validator"]) add_validator(problem_, package_, file(config_["validator"]), Protocol::Testlib);
        const bool named = problem_.interactor || !problem_.checkers.empty();
        read_plain_programs(package_, problem_, options_, !config_["checker_type"]);
        if (!named && !checker_is_replaced(package_, options_) && (problem_.interactor || !problem_.checkers.empty()))
            warn(config_,
                 "no checker or interactor is named here, so the folder's own is run; to compare output "
                 "instead, add checker_type: default");
        add_tests(listed_subtasks());
        apply_plain_settings(package_, problem_);

        std::vector<std::string> files;
        for (const Package::Entry& entry : package_.list(folder_)) files.push_back(path_in(folder_, entry.name));
        report_unused_checkers(package_, files, false, problem_);
        if (by_lines_ && !options_.comparison.space_change_sensitive) warn_of_token_comparison("Hydro", problem_);
        subtasks_.finish([&](double points) { return in_percent_ ? points / 100 : points; });
    }

private:
    struct Case {
        PlainTest files;
        Yaml settings;
    };

    struct Subtask {
        Yaml settings;
        std::string type = "min";
        std::vector<Case> cases;
    };

    void warn(const Yaml& place, std::string_view text) { problem_.warnings.push_back(place.located(text)); }

    void read_statements() {
        add_statements(package_, "", problem_);
        for (const Package::Entry& entry : package_.list("")) {
            if (entry.kind == Package::Kind::File && entry.name.starts_with("problem_") && entry.name.ends_with(".md"))
                problem_.statements.push_back(
                    {std::string(stem_of(entry.name).substr(8)), "md", package_.locate(entry.name)});
        }
    }

    void read_languages() {
        for (const std::string& language : config_["langs"].words()) {
            for (const std::string& family : hydro_families(language)) {
                if (std::ranges::count(problem_.languages, family) == 0) problem_.languages.push_back(family);
            }
        }
        if (problem_.languages.empty() && !config_["langs"].words().empty())
            config_["langs"].unsupported("a problem only for " + quote(join(config_["langs"].words(), ", ")));
        for (const auto& [key, factor] : {std::pair{"time_limit_rate", &Allowance::time_factor},
                                          {"memory_limit_rate", &Allowance::memory_factor}}) {
            std::map<std::string, double> rates;
            for (const Yaml& entry : config_[key].entries()) {
                const double rate = entry.number(0.01, 100);
                for (const std::string& family : hydro_families(entry.key())) {
                    double& kept = rates[family];
                    if (kept != 0 && kept != rate)
                        warn(entry, "the rates for " + family + " differ; the greatest holds");
                    problem_.allowances[family].*factor = kept = std::max(kept, rate);
                }
            }
        }
    }

    /// The path of the file that a setting names, directly or as {file, lang}; empty for no file.
    std::string file(const Yaml& setting) {
        const Yaml& named = setting.is_map() ? setting["file"] : setting;
        if (!setting || (named.is_scalar() && named.text() == "/dev/null")) return "";
        if (!named) setting.fail(setting.key() + " needs a file");
        const std::string path = fs::path(path_in(folder_, named.text())).lexically_normal();
        if (!package_.has_file(path)) named.fail(quote(named.text()) + " is not beside this file");
        return path;
    }

    Source program(const Yaml& setting) {
        const std::string path = file(setting);
        if (path.empty()) setting.fail(setting.key() + " needs a file");
        Source source = read_program(package_, path);
        const auto holds = [&](std::string_view part) {
            return source.files[0].content.find(part) != std::string::npos;
        };
        for (const char* feature : {"HYDRO_", "user_code\"", "\"score(", "\"status("}) {
            if (holds(feature)) setting.unsupported(fmt::format("a {} that uses {}", setting.key(), quote(feature)));
        }
        for (const Yaml& extra : config_["judge_extra_files"].items()) {
            if (!is_header_name(extra.text())) extra.unsupported(quote(extra.text()) + " among judge_extra_files");
        }
        // A partial verdict is in percent, and quitp gives a share of 1.
        in_percent_ = holds("_pc(") && !holds("quitp");
        return source;
    }

    void read_checker() {
        const Yaml& checker = config_["checker"];
        const std::string name = (checker.is_map() ? checker["file"] : checker).text_or("");
        const std::string type = to_lower(config_["checker_type"].text_or(name.empty() ? "default" : "testlib"));
        if (type == "default" || type == "strict") {
            comparison_.space_change_sensitive = type == "strict";
            by_lines_ = type == "default";
            if (!name.empty()) warn(checker, "the checker is not run, as checker_type is " + type);
        } else if (type != "testlib" && type != "kattis") {
            config_["checker_type"].unsupported("a checker of the type " + quote(type), checker_remedy);
        } else if (name.empty()) {
            config_["checker_type"].fail("this checker_type needs a checker");
        } else if (name.find('.') == std::string::npos) {
            const std::optional<Comparison> comparison = comparison_like(name);
            if (!comparison) checker.unsupported("the built-in checker " + quote(name), checker_remedy);
            comparison_ = *comparison;
            by_lines_ = name == "lcmp" || name == "fcmp";
        } else {
            problem_.checkers.push_back({program(checker), type == "testlib" ? Protocol::Testlib : Protocol::Kattis});
            if (config_["checker_type"]) return;
            if (!uses_testlib(problem_.checkers[0].source)) checker.fail("this checker needs a checker_type");
            warn(checker, "checker_type is taken to be testlib; to compare output instead, set it to default");
        }
    }

    std::vector<Case> listed_cases(const Yaml& list) {
        std::vector<Case> cases;
        for (const Yaml& entry : list.items()) {
            check_keys_(entry, "input output time memory score id");
            const std::string input = file(entry["input"]);
            const std::string answer = file(entry["output"]);
            if (!entry["output"] && !problem_.interactor && problem_.checkers.empty())
                entry.fail("this case needs an output");
            cases.push_back({{listed_test_name(entry["input"].text_or("")), input, answer}, entry});
        }
        return cases;
    }

    /// By id.
    std::map<double, Subtask> listed_subtasks() {
        if (!config_["cases"].items().empty()) {
            if (config_["subtasks"]) warn(config_["subtasks"], "subtasks is ignored beside cases");
            return {{1, {Yaml(), "sum", listed_cases(config_["cases"])}}};
        }
        std::map<double, Subtask> subtasks;
        bool any_case = false;
        for (const Yaml& entry : config_["subtasks"].items()) {
            check_keys_(entry, "id type score time memory if cases");
            const double id = entry["id"].number_or(static_cast<double>(subtasks.size() + 1), 0, 1e9);
            if (subtasks.contains(id)) entry.fail(fmt::format("there is already a subtask {}", id));
            subtasks[id] = {entry, entry["type"].text_or("min"), listed_cases(entry["cases"])};
            any_case = any_case || !subtasks[id].cases.empty();
        }
        if (any_case) return subtasks;
        // Only a subtask with an id takes the files that are found by name.
        if (std::erase_if(subtasks, [](const auto& subtask) { return !subtask.second.settings["id"]; }) > 0)
            warn(config_["subtasks"], "a subtask with neither cases nor an id is ignored");
        add_found_cases(subtasks);
        return subtasks;
    }

    /// "a2-1.in" belongs to subtask 2, which is all or nothing; "a1.in" to subtask 1, which is a sum.
    void add_found_cases(std::map<double, Subtask>& subtasks) {
        const std::vector<PlainTest> tests = find_plain_tests(package_, folder_).tests;
        const auto numbered = [](const PlainTest& test) { return std::ranges::any_of(name_of(test.name), is_digit); };
        const bool any_numbered = std::ranges::any_of(tests, numbered);
        for (const PlainTest& test : tests) {
            const bool whole =
                !test.input.empty() && (!test.answer.empty() || problem_.interactor || problem_.reference);
            if (!whole || (any_numbered && !numbered(test))) {
                problem_.warnings.push_back(fmt::format("{} is not a test, as it has no {}",
                                                        package_.shown(test.input.empty() ? test.answer : test.input),
                                                        whole ? "number" : "partner"));
                continue;
            }
            const std::string_view name = name_of(test.name);
            const std::size_t cut = name.find_last_not_of("0123456789");
            const bool split = cut < name.size() - 1 && (name[cut] == '-' || name[cut] == '_');
            const std::string_view head = name.substr(0, split ? cut : 0);
            const auto id = parse_integer<unsigned>(head.substr(head.find_last_not_of("0123456789") + 1));
            subtasks.try_emplace(id.value_or(1), Subtask{Yaml(), id ? "min" : "sum"})
                .first->second.cases.push_back({test});
        }
    }

    Duration time_of(const Yaml& time) {
        if (!time) return std::chrono::seconds(1);
        if (!parse_finite_number(time.text())) return time.duration();
        const double number = time.number(0.001, 3'600'000);
        if (number > 20) return Duration(std::llround(number * 1e3));
        if (!std::exchange(warned_of_seconds_, true))
            warn(time, fmt::format("the time is taken as {0}s, though Hydro would read {0}ms; write the unit", number));
        return Duration(std::llround(number * 1e6));
    }

    /// A problem has one set of limits, so all cases must agree unless grader.yaml settles them.
    void read_limits(const Subtask& subtask, const Case& entry) {
        const auto setting = [&](const char* key) -> const Yaml& {
            return entry.settings[key]     ? entry.settings[key]
                   : subtask.settings[key] ? subtask.settings[key]
                                           : config_[key];
        };
        const auto settle = [&](const char* key, auto& limit, auto value) {
            if (!problem_.tests.empty() && limit != value && !own_limits_[key]) {
                (setting(key) ? setting(key) : config_)
                    .unsupported(fmt::format("a {} limit that differs between tests", key),
                                 "set one for all under limits in grader.yaml");
            }
            limit = value;
        };
        settle("time", problem_.limits.cpu, time_of(setting("time")));
        settle("memory", problem_.limits.memory, setting("memory") ? setting("memory").size() : 256 * MiB);
    }

    void add_tests(const std::map<double, Subtask>& subtasks) {
        using enum ScoreGroup::Aggregation;
        const auto score_of = [](const Yaml& settings) { return settings["score"].number_or(0, 0, 1e9); };
        const auto locate = [&](const std::string& path) { return path.empty() ? fs::path() : package_.locate(path); };
        std::vector<double> scores;
        for (const auto& [id, subtask] : subtasks) scores.push_back(score_of(subtask.settings));
        share_points(scores, 100);
        std::map<double, std::size_t> opened;
        for (const auto& [id, subtask] : subtasks) {
            const auto& [settings, type, cases] = subtask;
            if (cases.empty()) settings.fail("this subtask has no tests");
            if (!is_one_of(type, "min max sum")) settings.fail("type must be min, max or sum, not " + quote(type));
            std::vector<std::size_t> prerequisites;
            for (const Yaml& needed : settings["if"].items()) {
                const auto found = opened.find(needed.number(0, 1e9));
                if (found == opened.end()) needed.fail("there is no earlier subtask " + quote(needed.text()));
                prerequisites.push_back(found->second);
            }
            const double score = scores[opened.size()];
            opened[id] = subtasks_.open(fmt::format("subtask {}", id),
                                        type == "sum"   ? Sum
                                        : type == "min" ? Min
                                                        : Max,
                                        prerequisites);
            std::vector<double> points;
            for (const Case& entry : cases) points.push_back(score_of(entry.settings));
            if (type == "sum") share_points(points, score);
            for (std::size_t i = 0; i < cases.size(); ++i) {
                if (type != "sum" && (points[i] == 0 || (type == "min" && points[i] > score))) points[i] = score;
                read_limits(subtask, cases[i]);
                const PlainTest& files = cases[i].files;
                TestCase& test = subtasks_.add_test(files.name, locate(files.input), locate(files.answer), points[i]);
                test.comparison = comparison_;
                if (!cases[i].settings && !problem_.interactor) test.literal_answer.reset();
            }
        }
    }

    Package& package_;
    Problem& problem_;
    const LoadOptions& options_;
    const std::string folder_;
    const Yaml config_;
    const Yaml own_limits_ = package_.yaml("grader.yaml")["limits"];
    KeyCheck check_keys_{problem_};
    Subtasks subtasks_{problem_};
    Comparison comparison_;
    bool by_lines_ = false;    ///< Hydro's comparison for this problem is stricter than ours.
    bool in_percent_ = false;  ///< The checker's points are.
    bool warned_of_seconds_ = false;
};

}  // namespace

bool is_hydro(Package& package) {
    const auto has = [&](std::string_view path) { return package.peek(path) != Package::Kind::Absent; };
    const bool exported = package.peek("testdata") == Package::Kind::Folder;
    // An export has a problem.yaml too, but not the data folder of an ICPC package.
    if (has("problem.yaml")) return !has("data") && (exported || has_hydro_config(package, ""));
    return has_hydro_config(package, "") || (exported && has_hydro_config(package, "testdata"));
}

std::string hydro_name(Package& package) {
    return package.yaml("grader.yaml")["name"].text_or(package.yaml("problem.yaml")["title"].text_or(""));
}

void read_hydro(Package& package, Problem& problem, const LoadOptions& options) {
    HydroReader(package, problem, options).read();
}

}  // namespace grader
