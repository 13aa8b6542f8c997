#include "grader/problem/icpc/icpc.hpp"

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/problem/formats.hpp"
#include "grader/problem/programs.hpp"
#include "grader/problem/settings.hpp"
#include "grader/problem/solutions.hpp"
#include "grader/problem/statements.hpp"

namespace grader {
namespace {

void expand_constants(const Problem& problem, std::vector<SourceFile>& files) {
    for (SourceFile& file : files) file.content = with_constants(file.content, problem.constants);
}

std::vector<std::string> heeded_programs(Package& package, const IcpcConfig& config, std::string_view folder,
                                         std::vector<std::string>& notes) {
    std::vector<std::string> paths = programs_in(package, folder);
    std::erase_if(paths, [&](const std::string& path) { return is_ignored(package, config, path, notes); });
    return paths;
}

void read_output_validators(Package& package, const IcpcConfig& config, Problem& problem) {
    std::vector<std::string> paths = heeded_programs(package, config, "output_validators", problem.warnings);
    if (!package.files_beneath("output_validator").empty()) {
        // Packages written for the draft often keep the program one folder further down.
        if (!paths.empty()) problem.warnings.emplace_back("output_validators/ is not used: output_validator/ is");
        paths = programs_in(package, "output_validator");
        if (paths.size() != 1 || !package.has_folder(paths[0]) || package.has_file("output_validator/build") ||
            package.has_file("output_validator/run"))
            paths = {"output_validator"};
    } else if (config.legacy() && !config.custom_validation && !paths.empty()) {
        problem.warnings.emplace_back(
            "output_validators/ is not used, because problem.yaml does not say validation: custom");
        return;
    }
    if (paths.empty() && config.custom_validation) {
        package.fail(config.legacy() ? "output_validators" : "output_validator",
                     "problem.yaml asks for an output validator, but there is none");
    }
    if (paths.size() > 1 && (config.interactive || config.multi_pass))
        package.unsupported("output_validators", "more than one validator for an interactive or multi-pass problem");
    for (const std::string& path : paths) {
        PackageProgram program{read_program(package, path)};
        drop_ignored_files(package, config, path, program.source.files, problem);
        if (program.source.files.empty()) package.fail(path, "has no file with a name that the format allows");
        expand_constants(problem, program.source.files);
        if (config.interactive)
            problem.interactor = std::move(program);
        else
            problem.checkers.push_back(std::move(program));
    }
}

void read_input_validators(Package& package, const IcpcConfig& config, Problem& problem) {
    for (const char* folder : {"input_validators", "input_format_validators"}) {
        std::vector<std::string> paths = heeded_programs(package, config, folder, problem.remarks);
        for (const std::string& file : package.files_beneath(folder)) {
            if (!is_validation_script(file) || is_ignored(package, config, path_in(folder, file), problem.remarks))
                continue;
            const std::string holder = path_in(folder, folder_of(file));
            if (holder != folder && (package.has_file(holder + "/build") || package.has_file(holder + "/run")))
                continue;
            if (programs_in(package, holder).empty()) std::erase(paths, holder);
            // The tools that run these exit with 0 for a valid input, as testlib's validators do.
            add_validator(problem, package, path_in(folder, file), Protocol::Testlib);
        }
        for (const std::string& path : paths) add_validator(problem, package, path, Protocol::Kattis);
    }
    for (PackageProgram& validator : problem.validators) {
        drop_ignored_files(package, config, "input_validators/" + validator.source.name, validator.source.files,
                           problem);
        expand_constants(problem, validator.source.files);
    }
}

void read_included_files(Package& package, const IcpcConfig& config, Problem& problem) {
    for (const Package::Entry& entry : package.list("include")) {
        const std::string folder = "include/" + entry.name;
        if (is_litter(entry.name) || is_ignored(package, config, folder, problem.warnings)) continue;
        if (!package.has_folder(folder) || (entry.name != "default" && !is_language_code(entry.name))) {
            problem.remarks.push_back(package.shown(folder) +
                                      " is not a folder named by one of the format's languages");
            if (!package.has_folder(folder)) continue;
        }
        std::vector<SourceFile>& files = problem.included_files[entry.name] = read_files_beneath(package, folder);
        drop_ignored_files(package, config, folder, files, problem);
        expand_constants(problem, files);
    }
    for (const std::string& code : config.yaml["languages"].words()) {
        if (const auto own = problem.included_files.find(code); own != problem.included_files.end())
            problem.included_files.emplace(language_from_code(code), own->second);
    }
    if (const auto python = problem.included_files.find("python3"); python != problem.included_files.end()) {
        problem.included_files.emplace("pypy3", python->second);
    }
}

/// Outside the package, only ../../solutions/ID may be named: a stranger's package must not reach other files.
void read_solutions_named_by(const Yaml& setting, Package& package, const IcpcConfig& config, Problem& problem) {
    std::string folder = fs::path(setting.text_or("submissions")).lexically_normal();
    if (folder.ends_with('/')) folder.pop_back();
    const std::string sibling = "../../solutions/" + package.root().filename().string();
    if (folder != sibling) {
        if (setting && !package.has_folder(folder))
            setting.fail("solutions must be a folder in the package, or " + printable_line(sibling));
        read_icpc_solutions(package, folder, config, problem);
        return;
    }
    std::error_code error;
    const fs::path path = (package.root() / sibling).lexically_normal();
    if (problem.storage || fs::canonical(path, error) != path) {
        const std::string fault = setting.located("there is no folder " + printable_line(path.string()));
        const auto unanswered = [](const TestCase& test) { return test.answer.empty() && !test.literal_answer; };
        if (!problem.reference && !package.has_folder("submissions") &&
            std::ranges::any_of(problem.tests, unanswered)) {
            throw InputError(
                "bad_problem",
                fault + ", whose solutions make the answers; `grader pack` writes a package that stands alone");
        }
        problem.remarks.push_back(fault);
        read_icpc_solutions(package, "submissions", config, problem);
        return;
    }
    Package solutions(path, path);
    read_icpc_solutions(solutions, "", config, problem);
}

void choose_reference(Package& package, const std::string& named, Problem& problem) {
    const bool from_user = problem.reference.has_value();
    const auto solution = std::ranges::find(problem.solutions, named, &Solution::name);
    if (!from_user && solution != problem.solutions.end()) problem.reference = read_solution(problem, *solution);
    for (const TestCase& test : problem.tests) {
        if (problem.reference || !test.answer.empty() || test.literal_answer) continue;
        if (!named.empty())
            package.fail("generators/generators.yaml", "the solution " + quote(named) + " is not among the solutions");
        if (!test.input.empty() || !(problem.reference = first_accepted_source(problem))) {
            package.fail("data/" + test.name + ".in",
                         "this input has no .ans file, and no solution is named to make one");
        }
    }
    if (!problem.reference) problem.reference = first_accepted_source(problem);
}

}  // namespace

bool is_ignored(const Package& package, const IcpcConfig& config, std::string_view path,
                std::vector<std::string>& notes) {
    // The format's own table of languages has this extension.
    const std::string_view rest = path.substr(0, path.size() - (path.ends_with(".c++") ? 2 : 0));
    const auto allowed = [](char c) {
        return is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '-' || c == '/';
    };
    if (config.any_names ||
        (std::ranges::all_of(rest, allowed) && !path.starts_with('-') && path.find("/-") == std::string_view::npos))
        return false;
    notes.push_back(package.shown(path) +
                    " is ignored, as the format demands; to have it used, name it with A-Z, a-z, 0-9, '_', '.' and '-' "
                    "only, and no '-' first");
    return true;
}

void drop_ignored_files(const Package& package, const IcpcConfig& config, std::string_view folder,
                        std::vector<SourceFile>& files, Problem& problem) {
    std::erase_if(files, [&](const SourceFile& file) {
        return is_ignored(package, config, path_in(folder, file.path), problem.warnings);
    });
}

void read_icpc(Package& package, Problem& problem) {
    const IcpcConfig config = read_icpc_config(package, problem);
    const Yaml settings = read_settings(package, problem, "solutions");
    if (!package.files_beneath("static_validator").empty())
        package.unsupported("static_validator", "static validation");
    for (const char* folder : {"statement", "problem_statement", ""}) add_statements(package, folder, problem);
    read_output_validators(package, config, problem);
    read_input_validators(package, config, problem);
    read_included_files(package, config, problem);

    IcpcData data = read_icpc_data(package, config, problem);
    const std::string answering_solution = add_planned_cases(package, data, problem);
    add_icpc_tests(package, config, data, problem);
    if (config.scoring)
        problem.scoring = read_icpc_scoring(package, config, data, problem);
    else
        note_unused_scoring(config, data, problem);
    add_icpc_examples(package, config, data, problem);

    read_solutions_named_by(settings["solutions"], package, config, problem);
    choose_reference(package, answering_solution, problem);
    if (problem.derived_time_limit && std::ranges::none_of(problem.solutions, &Solution::is_timed)) {
        problem.derived_time_limit.reset();
        problem.limits.cpu = std::chrono::seconds(10);
        problem.warnings.emplace_back(
            "the problem has no time limit and no accepted solution to derive one from: 10 s is assumed");
    }
}

}  // namespace grader
