#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/base/text.hpp"
#include "grader/verify/pack/parts.hpp"

namespace grader {
namespace {

std::vector<std::string> flags_for(const Comparison& rules) {
    std::vector<std::string> flags;
    if (rules.case_sensitive) flags.emplace_back("case_sensitive");
    if (rules.space_change_sensitive) flags.emplace_back("space_change_sensitive");
    const auto tolerance = [&](const char* flag, const std::optional<double>& value) {
        if (value) flags.insert(flags.end(), {flag, fmt::format("{}", *value)});
    };
    tolerance("float_absolute_tolerance", rules.absolute_tolerance);
    tolerance("float_relative_tolerance", rules.relative_tolerance);
    return flags;
}

Json settings_of(const Problem& problem, const TestCase& test, const TestWorth& worth,
                 const std::vector<std::string>& validator_names) {
    Json settings = Json::object();
    if (!test.args.empty()) settings["args"] = test.args;
    for (std::size_t i = 0; i < test.validator_args.size(); ++i) {
        // The format itself passes a test's `args` after these.
        std::vector<std::string> args = test.validator_args[i];
        args.resize(args.size() - std::min(args.size(), test.args.size()));
        if (!args.empty()) settings["input_validator_args"][validator_names.at(i)] = args;
    }
    const bool compared = problem.checkers.empty() && !problem.interactor;
    const std::vector<std::string> flags =
        compared ? flags_for(test.comparison) : packed_checker_args(problem, test, worth);
    if (!flags.empty()) settings["output_validator_args"] = flags;
    return settings;
}

/// Tests are judged in the order of their names. They keep theirs, subfolders included, if that order is the
/// problem's however a judge sorts them; else they are numbered.
std::vector<std::string> names_within(const Problem& problem, const PackedGroup& group) {
    std::vector<std::string> names;
    bool keep = true;
    for (const std::size_t index : group.tests) {
        std::string name = problem.tests[index].name;
        for (const std::string& folder : {group.path, group.origin, std::string("secret")}) {
            if (name.starts_with(folder + "/")) name.erase(0, folder.size() + 1);
        }
        keep = keep && conforming_path(name) == name && name.size() < 200 && !name.ends_with("test_group") &&
               !name.ends_with("testdata");
        if (!names.empty()) {
            const std::string& last = names.back();
            keep = keep && last < name && !name.starts_with(last + "/") &&
                   replace_all(last, "/", " ") < replace_all(name, "/", " ");
        }
        names.push_back(std::move(name));
    }
    const std::size_t width = std::to_string(names.size()).size();
    for (std::size_t i = 0; i < names.size() && !keep; ++i) {
        const std::string rest = is_number(names[i]) ? "" : "-" + replace_all(names[i], "/", "-").substr(0, 100);
        names[i] = conforming_path(fmt::format("{:0{}}{}", i + 1, width, rest));
    }
    return names;
}

void add_scoring_settings(const PackedGroup& group, Json& settings) {
    if (group.aggregation.empty()) return;
    settings["max_score"] = group.max_score ? Json(static_cast<std::int64_t>(*group.max_score)) : Json("unbounded");
    settings["score_aggregation"] = group.aggregation;
    if (!group.required.empty()) settings["require_pass"] = group.required;
}

void add_case_extras(const TestCase& test, const std::string& base, Json settings, PackageDraft& draft) {
    if (test.full_feedback) settings["full_feedback"] = *test.full_feedback;
    if (!test.hint.empty()) settings["hint"] = test.hint;
    if (!settings.empty()) draft.add_yaml(base + ".yaml", settings);
    for (const SourceFile& file : test.files) draft.add(base + ".files/" + file.path, file.content);
}

/// An example that tests the validators. Returns its path without an extension.
std::string pack_example(const Problem& problem, const TestCase& test, std::string_view folder,
                         const std::vector<std::string>& validator_names, PackageDraft& draft) {
    const std::string name = fs::path(test.name).filename();
    const std::string input = draft.free_path(fmt::format("data/{}/{}.in", folder, name));
    test.input.empty() ? draft.add(input, test.literal_input) : draft.add_copy(input, test.input);
    std::string base = fs::path(input).replace_extension();
    Json settings = settings_of(problem, test, {}, validator_names);
    if (folder == "invalid_input") settings.erase("output_validator_args");
    add_case_extras(test, base, settings, draft);
    return base;
}

void pack_examples(const Problem& problem, const std::vector<std::string>& validator_names, PackageDraft& draft) {
    for (const TestCase& test : problem.invalid_inputs) {
        if (!problem.validators.empty()) pack_example(problem, test, "invalid_input", validator_names, draft);
    }
    for (const auto& [test, output, valid] : problem.output_examples) {
        const std::string base =
            pack_example(problem, test, valid ? "valid_output" : "invalid_output", validator_names, draft);
        test.answer.empty() ? draft.add(base + ".ans", test.literal_answer.value_or(""))
                            : draft.add_copy(base + ".ans", test.answer);
        draft.add_copy(base + ".out", output);
    }
}

}  // namespace

std::vector<std::string> pack_data(const PreparedProblem& prepared, const std::vector<PackedGroup>& groups,
                                   const std::vector<std::string>& validator_names, PackageDraft& draft) {
    const Problem& problem = *prepared.problem;
    std::vector<std::string> test_names(problem.tests.size());
    std::size_t hidden_samples = 0;
    for (const PackedGroup& group : groups) {
        std::vector<Json> settings;
        for (const std::size_t i : group.tests) {
            const TestWorth worth = problem.scoring ? problem.scoring->tests[i] : TestWorth();
            settings.push_back(settings_of(problem, problem.tests[i], worth, validator_names));
        }
        const bool alike = !settings.empty() && std::ranges::count(settings, settings.front()) == std::ssize(settings);
        Json shared = alike ? settings.front() : Json::object();
        add_scoring_settings(group, shared);
        if (!shared.empty()) draft.add_yaml("data/" + group.path + "/test_group.yaml", shared);

        const std::vector<std::string> names = names_within(problem, group);
        for (std::size_t i = 0; i < names.size(); ++i) {
            const std::size_t test = group.tests[i];
            test_names[test] = group.path + "/" + names[i];
            const std::string base = "data/" + test_names[test];
            draft.add_copy(base + ".in", prepared.tests[test].input);
            draft.add_copy(base + ".ans", prepared.tests[test].answer);
            add_case_extras(problem.tests[test], base, alike ? Json() : settings[i], draft);
            hidden_samples += problem.tests[test].sample && group.path != "sample" ? 1 : 0;
        }
    }
    if (hidden_samples > 0) {
        draft.warnings.push_back(fmt::format(
            "{} of the samples went to data/secret: the format judges samples first, gives them no points and needs a "
            "secret test",
            hidden_samples));
    }
    pack_examples(problem, validator_names, draft);
    return test_names;
}

}  // namespace grader
