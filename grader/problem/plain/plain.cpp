// A folder of inputs and answers, with programs found by name and an optional grader.yaml.
#include "grader/problem/plain/plain.hpp"

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/problem/formats.hpp"
#include "grader/problem/others/other_judges.hpp"
#include "grader/problem/plain/tests.hpp"
#include "grader/problem/programs.hpp"
#include "grader/problem/settings.hpp"
#include "grader/problem/solutions.hpp"
#include "grader/problem/statements.hpp"

namespace grader {
namespace {

/// What the settings name, or else the source file called one of the space-separated `stems`; empty if there is none.
std::string plain_program_path(Package& package, const Yaml& setting, std::string_view stems) {
    if (setting) {
        if (setting.is_map()) setting.refuse_unknown_keys("source protocol");
        const Yaml& named = setting.is_map() ? setting["source"] : setting;
        if (!named) setting.fail(setting.key() + " needs a source");
        const std::string path = fs::path(named.text()).lexically_normal();
        if (path.empty() || package.kind(path) == Package::Kind::Absent)
            named.fail(quote(path) + " is not in the problem's folder");
        return path;
    }
    for (const Package::Entry& entry : package.list("")) {
        if (is_one_of(to_lower(stem_of(entry.name)), stems) && is_program_file(entry.name) &&
            !entry.name.ends_with(".sh"))
            return entry.name;
    }
    return "";
}

Protocol plain_protocol(const Yaml& setting, const Source& source) {
    if (!setting.is_map() || !setting["protocol"]) return uses_testlib(source) ? Protocol::Testlib : Protocol::Kattis;
    const std::string& name = setting["protocol"].text();
    if (name != "testlib" && name != "kattis")
        setting["protocol"].fail("protocol must be kattis or testlib, not " + quote(name));
    return name == "testlib" ? Protocol::Testlib : Protocol::Kattis;
}

ComparisonOverrides read_plain_comparison(const Yaml& settings) {
    settings.refuse_unknown_keys(
        "case_sensitive space_change_sensitive float_tolerance float_absolute_tolerance float_relative_tolerance");
    ComparisonOverrides comparison;
    if (const Yaml& given = settings["case_sensitive"]) comparison.case_sensitive = given.flag_or(true);
    if (const Yaml& given = settings["space_change_sensitive"])
        comparison.space_change_sensitive = given.flag_or(false);
    const auto tolerance = [&](const char* key) {
        const Yaml& given = settings[key] ? settings[key] : settings["float_tolerance"];
        return given ? std::optional(given.number(0, 1e18)) : std::nullopt;
    };
    comparison.absolute_tolerance = tolerance("float_absolute_tolerance");
    comparison.relative_tolerance = tolerance("float_relative_tolerance");
    return comparison;
}

}  // namespace

void read_plain_programs(Package& package, Problem& problem, const LoadOptions& options, bool by_name) {
    const Yaml settings = package.yaml("grader.yaml");
    const auto read = [&](const char* key, const char* stem, bool open) -> std::optional<PackageProgram> {
        const std::string path = plain_program_path(package, settings[key], by_name && open ? stem : "");
        if (path.empty()) return std::nullopt;
        Source source = read_program(package, path);
        const Protocol protocol = plain_protocol(settings[key], source);
        return PackageProgram{std::move(source), protocol};
    };
    const bool unchecked = problem.checkers.empty() && !problem.interactor;
    if (options.checker) {
        problem.checkers = {{*options.checker, Protocol::Testlib}};
    } else if (auto checker = read("checker", "checker", unchecked)) {
        problem.checkers = {std::move(*checker)};
    } else if (auto check = read("checker", "check", unchecked); check && check->protocol == Protocol::Testlib) {
        // Without testlib, a file of this name is more often a script that runs the tests.
        problem.checkers = {std::move(*check)};
    }
    if (auto validator = read("validator", "validator", problem.validators.empty()))
        problem.validators = {std::move(*validator)};
    if (auto interactor = read("interactor", "interactor", unchecked)) problem.interactor = std::move(interactor);
    if (auto generator = read("generator", "generator", true)) {
        problem.generators.push_back(std::move(generator->source));
        problem.random_calls.push_back({0, {"{seed}"}});
    }
    if (const std::string path = plain_program_path(package, settings["reference"], "reference correct");
        !path.empty()) {
        problem.solutions.push_back(solution_at(package, path, path, {Verdict::AC}));
        if (!problem.reference) problem.reference = read_program(package, path);
    }
    for (const char* folder : {"solutions", "submissions"}) add_solution_folders(package, folder, problem);
    if (!problem.reference) problem.reference = first_accepted_source(problem);
}

void apply_plain_settings(Package& package, Problem& problem) {
    const Yaml settings = read_settings(
        package, problem, "format name url limits comparison reference checker interactor validator generator");
    if (settings["format"].text_or("plain") != "plain") settings["format"].fail("format can only be plain");
    problem.name = settings["name"].text_or(problem.name);
    problem.credits.url = settings["url"].text_or("");
    const Yaml& limits = settings["limits"];
    limits.refuse_unknown_keys("time memory output");
    if (limits["time"]) problem.limits.cpu = limits["time"].duration();
    if (limits["memory"]) problem.limits.memory = limits["memory"].size();
    if (limits["output"]) {
        problem.limits.output = limits["output"].size();
        problem.output_limit_stated = true;
    }
    read_plain_comparison(settings["comparison"]).apply_to(problem);
}

void read_plain(Package& package, Problem& problem, const LoadOptions& options) {
    problem.output_limit_stated = false;
    read_plain_programs(package, problem, options, true);
    add_statements(package, "", problem);
    const PlainFiles files = find_plain_tests(package, "");
    for (const PlainTest& found : files.tests) {
        problem.tests.push_back({found.name, is_sample_name(found.name)});
    }
    apply_plain_settings(package, problem);
    const Yaml comparison = package.yaml("grader.yaml")["comparison"];
    if (comparison && !problem.checkers.empty() && !options.checker)
        comparison.fail("comparison has no effect beside a checker");
    // A user who says how to compare needs no checker.
    const bool refuse = !comparison && !options.comparison.any() && !options.only_to_show && !files.tests.empty();
    report_unused_checkers(package, files.others, refuse, problem);
    report_unread_settings(package, files.others, refuse, problem);

    for (std::size_t i = 0; i < files.tests.size(); ++i) {
        const PlainTest& found = files.tests[i];
        if (found.input.empty()) package.fail(found.answer, "this answer has no input");
        TestCase& test = problem.tests[i];
        test.input = package.locate(found.input);
        if (!found.answer.empty()) {
            test.answer = package.locate(found.answer);
        } else if (problem.interactor) {
            test.literal_answer = "";
        } else if (!problem.reference && !options.only_to_show) {
            package.fail(found.input,
                         "this input has no answer; add one, or a solution named reference.cpp or the like, or give "
                         "--reference");
        }
    }
    if (problem.tests.empty() && options.own_tests.empty())
        package.fail("", "has no tests: expected files such as 1.in and 1.ans, or a problem.yaml or problem.xml");
}

}  // namespace grader
