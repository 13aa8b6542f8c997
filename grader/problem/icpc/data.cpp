// The cases under data/ and the settings that apply to each.
#include <algorithm>

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/problem/comparison_flags.hpp"
#include "grader/problem/icpc/icpc.hpp"
#include "grader/problem/programs.hpp"

namespace grader {
namespace {

constexpr std::string_view shared_keys =
    "args input_validator_args output_validator_args input_visualizer_args output_visualizer_args full_feedback "
    "input_validator_flags output_validator_flags ";
constexpr std::string_view case_keys = "hint description";
constexpr std::string_view group_keys =
    "max_score score_aggregation require_pass static_validation_score static_validator_args scoring on_reject grading "
    "grader_flags accept_score reject_score range";
constexpr std::size_t most_hint_bytes = 4 * KiB;

Yaml read_data_settings(Package& package, const std::string& path, std::string_view own_keys, Problem& problem) {
    Yaml settings = Yaml::parse(with_constants(decode_text(package.read(path, max_settings_bytes)), problem.constants),
                                package.shown(path));
    settings.warn_of_unknown_keys(std::string(shared_keys) + std::string(own_keys), problem.warnings);
    note_unused_keys(settings, "input_visualizer_args output_visualizer_args static_validator_args",
                     "no such program is run", problem.remarks);
    if (settings["static_validation_score"]) settings["static_validation_score"].unsupported("static validation");
    return settings;
}

void read_folder_settings(Package& package, const std::string& folder, IcpcData& data, Problem& problem) {
    for (const char* name : {"test_group.yaml", "testdata.yaml"}) {
        const std::string path = path_in(path_in("data", folder), name);
        if (!package.has_file(path)) continue;
        if (!data.folder_settings.emplace(folder, read_data_settings(package, path, group_keys, problem)).second)
            problem.warnings.push_back(package.shown(path) + " is ignored: test_group.yaml is used");
    }
}

void read_case(Package& package, const IcpcConfig& config, const std::string& name, IcpcData& data, Problem& problem) {
    const std::string base = "data/" + name;
    TestCase& test = data.cases[name];
    test.input = package.locate(base + ".in");
    if (package.has_file(base + ".ans")) test.answer = package.locate(base + ".ans");
    if (package.has_file(base + ".hint")) test.hint = decode_text(package.read(base + ".hint", max_settings_bytes));
    if (config.legacy()) {
        for (const std::string& path : {base + ".yaml", base + ".files"}) {
            if (package.peek(path) != Package::Kind::Absent && !path.ends_with("/testdata.yaml"))
                problem.warnings.push_back(package.shown(path) +
                                           " is ignored: it needs problem_format_version: 2025-09");
        }
        return;
    }
    if (package.has_file(base + ".yaml"))
        data.case_settings[name] = read_data_settings(package, base + ".yaml", case_keys, problem);
    if (!package.has_folder(base + ".files")) return;
    test.files = read_files_beneath(package, base + ".files");
    drop_ignored_files(package, config, base + ".files", test.files, problem);
}

void read_data_folder(Package& package, const IcpcConfig& config, const std::string& folder, IcpcData& data,
                      Problem& problem) {
    read_folder_settings(package, folder, data, problem);
    for (const Package::Entry& entry : package.list("data/" + folder)) {
        if (is_litter(entry.name)) continue;
        const std::string_view extension = extension_of(entry.name);
        const std::string name = path_in(folder, stem_of(entry.name));
        const bool holds_tests = extension == ".in" || (entry.kind == Package::Kind::Folder && extension != ".files");
        std::vector<std::string> unsaid;
        if (is_ignored(package, config, "data/" + path_in(folder, entry.name), holds_tests ? problem.warnings : unsaid))
            continue;
        if (entry.kind == Package::Kind::Folder) {
            if (extension != ".files") read_data_folder(package, config, path_in(folder, entry.name), data, problem);
        } else if (extension == ".in") {
            read_case(package, config, name, data, problem);
        } else if (extension == ".ans") {
            data.cases[name].answer = package.locate("data/" + name + ".ans");
        } else if (extension.empty()) {
            package.kind("data/" + name);  // A link that cannot be followed may stand for a whole group.
        }
    }
}

void read_shown_examples(Package& package, const IcpcConfig& config, Problem& problem) {
    std::map<std::string, ShownExample> examples;
    for (const std::string& file : package.files_beneath("data/sample")) {
        for (const auto& [ending, part] : {std::pair{".in.statement", &ShownExample::input},
                                           {".ans.statement", &ShownExample::output},
                                           {".out", &ShownExample::output},
                                           {".interaction", &ShownExample::interaction}}) {
            if (!file.ends_with(ending) || file.find(".files/") != std::string::npos) continue;
            if (is_ignored(package, config, "data/sample/" + file, problem.remarks)) continue;
            const std::string name = "sample/" + file.substr(0, file.rfind(ending));
            ShownExample& example = examples.try_emplace(name, ShownExample{name}).first->second;
            if ((example.*part).empty()) example.*part = package.locate("data/sample/" + file);
        }
    }
    for (auto& [name, example] : examples) problem.shown_examples.push_back(std::move(example));
}

/// Compares folder by folder, so that a group's tests stay together.
bool judged_before(const std::string& left, const std::string& right) {
    return std::ranges::lexicographical_compare(
        left, right, {}, [](char c) { return c == '/' ? 0 : static_cast<unsigned char>(c); },
        [](char c) { return c == '/' ? 0 : static_cast<unsigned char>(c); });
}

std::vector<std::string> args_for_validator(const Yaml& setting, const Source& validator) {
    if (!setting.is_map()) return setting.words();
    if (setting["name"] && setting["flags"]) {
        return stem_of(setting["name"].text()) == stem_of(validator.name) ? setting["flags"].words()
                                                                          : std::vector<std::string>();
    }
    return (setting[validator.name] ? setting[validator.name] : setting[stem_of(validator.name)]).words();
}

void apply_case_settings(const IcpcConfig& config, const IcpcData& data, const Problem& problem, TestCase& test) {
    const auto own = data.case_settings.find(test.name);
    const auto setting = [&](std::string_view key, std::string_view old_key) -> const Yaml& {
        if (own != data.case_settings.end() && own->second[key]) return own->second[key];
        const Yaml& value = data.inherited(folder_of(test.name), key);
        return value ? value : data.inherited(folder_of(test.name), old_key);
    };
    test.args = setting("args", "args").words();
    if (setting("full_feedback", "full_feedback").flag_or(test.sample) != test.sample)
        test.full_feedback = !test.sample;
    if (own != data.case_settings.end()) test.hint = own->second["hint"].text_or(test.hint);
    test.hint = shorten(trim(test.hint), most_hint_bytes);
    const Yaml& checker_args = setting("output_validator_args", "output_validator_flags");
    const Yaml& shared_args = config.yaml["validator_flags"];
    std::vector<std::string> flags = shared_args.words();
    for (std::string& flag : checker_args.words()) flags.push_back(std::move(flag));
    if (problem.checkers.empty() && !problem.interactor) {
        test.comparison = parse_comparison_flags(flags, config.version == IcpcVersion::Current,
                                                 checker_args ? checker_args : shared_args);
    } else {
        test.checker_args = std::move(flags);
    }
    const Yaml& validator_args = setting("input_validator_args", "input_validator_flags");
    if (!validator_args && test.args.empty()) return;
    for (const PackageProgram& validator : problem.validators) {
        std::vector<std::string>& args = test.validator_args.emplace_back();
        if (is_validation_script(validator.source.name)) continue;
        args = args_for_validator(validator_args, validator.source);
        args.insert(args.end(), test.args.begin(), test.args.end());
    }
}

}  // namespace

const Yaml& IcpcData::own(std::string_view folder, std::string_view key) const {
    static const Yaml absent;
    const auto found = folder_settings.find(std::string(folder));
    return found == folder_settings.end() ? absent : found->second[key];
}

const Yaml& IcpcData::inherited(std::string_view folder, std::string_view key) const {
    const Yaml& value = own(folder, key);
    return value || folder.empty() ? value : inherited(folder_of(folder), key);
}

IcpcData read_icpc_data(Package& package, const IcpcConfig& config, Problem& problem) {
    IcpcData data;
    read_folder_settings(package, "", data, problem);
    for (const char* folder : {"sample", "secret"}) read_data_folder(package, config, folder, data, problem);
    read_shown_examples(package, config, problem);
    for (const Package::Entry& entry : package.list("data")) {
        if (!entry.name.ends_with(".in") || is_litter(entry.name)) continue;
        problem.warnings.emplace_back(
            "tests directly in data/ are not judged: they belong in data/sample or data/secret");
        break;
    }
    return data;
}

void add_icpc_tests(Package& package, const IcpcConfig& config, IcpcData& data, Problem& problem) {
    problem.tests.reserve(data.cases.size());
    for (auto& [name, test] : data.cases) {
        test.name = name;
        test.sample = name.starts_with("sample/");
        if (test.input.empty() && !test.generation && test.literal_input.empty() && !test.answer.empty()) {
            const bool for_display =
                package.has_file("data/" + name + ".interaction") || package.has_file("data/" + name + ".in.statement");
            if (for_display) continue;
            package.fail("data/" + name + ".ans", "this answer has no .in file");
        }
        if (test.answer.empty() && !test.literal_answer && problem.interactor) test.literal_answer = "";
        apply_case_settings(config, data, problem, test);
        problem.tests.push_back(std::move(test));
    }
    data.cases.clear();
    if (!std::ranges::is_sorted(problem.tests, judged_before, &TestCase::name))
        std::ranges::sort(problem.tests, judged_before, &TestCase::name);
    if (problem.tests.empty()) package.fail("data", "has no tests");
    if (problem.tests.back().sample) problem.warnings.emplace_back("the problem has only sample tests");
}

void add_icpc_examples(Package& package, const IcpcConfig& config, IcpcData& data, Problem& problem) {
    for (const char* folder :
         {"invalid_input", "invalid_inputs", "invalid_output", "invalid_outputs", "valid_output"}) {
        read_data_folder(package, config, folder, data, problem);
    }
    for (auto& [name, test] : data.cases) {
        test.name = name;
        apply_case_settings(config, data, problem, test);
        const std::string output = "data/" + name + ".out";
        if (name.starts_with("invalid_input") && !test.input.empty()) {
            problem.invalid_inputs.push_back(std::move(test));
        } else if (!test.input.empty() && !test.answer.empty() && package.has_file(output)) {
            problem.output_examples.push_back({std::move(test), package.locate(output), name.starts_with("valid")});
        } else {
            problem.remarks.push_back(package.shown("data/" + name) + " lacks one of its files, and is left out");
        }
    }
    data.cases.clear();
}

}  // namespace grader
