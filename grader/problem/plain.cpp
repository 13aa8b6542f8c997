// A folder of inputs and answers, with programs found by name and an optional grader.yaml.
#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/problem/formats.hpp"
#include "grader/problem/plain_tests.hpp"
#include "grader/problem/programs.hpp"
#include "grader/problem/settings.hpp"
#include "grader/problem/solutions.hpp"
#include "grader/problem/statements.hpp"

namespace grader {
namespace {

/// What the settings name, or else the source file called one of `stems`; empty if there is none.
std::string plain_program_path(Package& package, const Yaml& setting, std::initializer_list<std::string_view> stems) {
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
        if (std::ranges::find(stems, to_lower(stem_of(entry.name))) != stems.end() && is_program_file(entry.name) &&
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

void read_plain_programs(Package& package, const Yaml& settings, Problem& problem) {
    const auto read = [&](const char* key,
                          std::initializer_list<std::string_view> stems) -> std::optional<PackageProgram> {
        const std::string path = plain_program_path(package, settings[key], stems);
        if (path.empty()) return std::nullopt;
        Source source = read_program(package, path);
        const Protocol protocol = plain_protocol(settings[key], source);
        return PackageProgram{std::move(source), protocol};
    };
    if (auto checker = read("checker", {"checker"})) {
        problem.checkers.push_back(std::move(*checker));
    } else if (auto check = read("checker", {"check"}); check && check->protocol == Protocol::Testlib) {
        // Without testlib, a file of this name is more often a script that runs the tests.
        problem.checkers.push_back(std::move(*check));
    }
    if (auto validator = read("validator", {"validator"})) problem.validators.push_back(std::move(*validator));
    problem.interactor = read("interactor", {"interactor"});
    if (auto generator = read("generator", {"generator"})) {
        problem.generators.push_back(std::move(generator->source));
        problem.random_calls.push_back({0, {"{seed}"}});
    }
    if (const std::string path = plain_program_path(package, settings["reference"], {"reference", "correct"});
        !path.empty()) {
        problem.solutions.push_back(solution_at(package, path, path, {Verdict::AC}));
        if (!problem.reference) problem.reference = read_program(package, path);
    }
    for (const char* folder : {"solutions", "submissions"}) add_solution_folders(package, folder, problem);
    if (!problem.reference) problem.reference = first_accepted_source(problem);
}

ComparisonOverrides read_plain_comparison(const Yaml& settings) {
    settings.refuse_unknown_keys(
        "case_sensitive space_change_sensitive float_tolerance float_absolute_tolerance float_relative_tolerance");
    ComparisonOverrides comparison{settings["case_sensitive"].flag_or(true),
                                   settings["space_change_sensitive"].flag_or(false)};
    const auto tolerance = [&](const char* key) {
        const Yaml& given = settings[key] ? settings[key] : settings["float_tolerance"];
        return given ? std::optional(given.number(0, 1e18)) : std::nullopt;
    };
    comparison.absolute_tolerance = tolerance("float_absolute_tolerance");
    comparison.relative_tolerance = tolerance("float_relative_tolerance");
    return comparison;
}

}  // namespace

void read_plain(Package& package, Problem& problem) {
    const Yaml settings =
        read_settings(package, problem, "name url limits comparison reference checker interactor validator generator");
    problem.name = settings["name"].text_or("");
    problem.credits.url = settings["url"].text_or("");
    const Yaml& limits = settings["limits"];
    limits.refuse_unknown_keys("time memory output");
    if (limits["time"]) problem.limits.cpu = limits["time"].duration();
    if (limits["memory"]) problem.limits.memory = limits["memory"].size();
    problem.output_limit_stated = static_cast<bool>(limits["output"]);
    if (limits["output"]) problem.limits.output = limits["output"].size();
    read_plain_programs(package, settings, problem);
    add_statements(package, "", problem);

    for (const PlainTest& found : find_plain_tests(package)) {
        if (found.input.empty()) package.fail(found.answer, "this answer has no input");
        TestCase& test =
            problem.tests.emplace_back(TestCase{found.name, is_sample_name(found.name), package.locate(found.input)});
        if (!found.answer.empty()) {
            test.answer = package.locate(found.answer);
        } else if (problem.interactor) {
            test.literal_answer = "";
        } else if (!problem.reference) {
            package.fail(found.input,
                         "this input has no answer; add one, or a solution named reference.cpp or the like");
        }
    }
    if (problem.tests.empty())
        package.fail("", "has no tests: expected files such as 1.in and 1.ans, or a problem.yaml or problem.xml");
    if (settings["comparison"] && !problem.checkers.empty())
        settings["comparison"].fail("comparison has no effect beside a checker");
    read_plain_comparison(settings["comparison"]).apply_to(problem);
}

}  // namespace grader
