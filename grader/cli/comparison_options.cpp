#include "grader/cli/comparison_options.hpp"

#include "grader/base/text.hpp"
#include "grader/base/units.hpp"
#include "grader/problem/programs.hpp"

namespace grader {
namespace {

void declare_path(Arguments& arguments, const std::string& flag, const std::string& kind, std::string& target,
                  const std::string& help) {
    const auto take = [flag, kind, &target](const std::string& path) {
        if (path.empty()) throw InputError("usage", flag + (kind == "DIR" ? " needs a folder" : " needs a file"));
        target = path;
    };
    arguments.parsed(flag, kind, take, help);
}

}  // namespace

void ComparisonOptions::declare(Arguments& arguments) {
    arguments.flag("--ignore-case", ignore_case, "Compare output with the answer whatever the case of its letters");
    arguments.flag("--case-sensitive", case_sensitive, "Let the case of letters count (default for a plain folder)");
    arguments.flag("--space-sensitive", space_sensitive, "Let every space and line break count");
    const auto tolerance = [&](const std::string& flag, bool absolute, bool relative, const std::string& help) {
        const auto parse = [this, flag, absolute, relative](const std::string& text) {
            const std::optional<double> value = parse_finite_number(text);
            if (!value || *value < 0)
                throw InputError("usage", flag + " must be a number such as 1e-6, not " + quote(text));
            if (absolute) tolerances.absolute_tolerance = value;
            if (relative) tolerances.relative_tolerance = value;
        };
        arguments.parsed(flag, "E", parse, help);
    };
    tolerance("--tolerance", true, true, "Accept numbers within this absolute or relative error");
    tolerance("--absolute-tolerance", true, false, "Accept numbers within this absolute error");
    tolerance("--relative-tolerance", false, true, "Accept numbers within this relative error");
    declare_path(arguments, "--checker", "FILE", checker, "Have this testlib checker judge the output");
    arguments.flag("--no-large-tests", no_large_tests, "Do not add large tests to a testcase-ac problem");
    const auto file_name = [&](const std::string& flag, std::string& target, const std::string& help) {
        const auto parse = [flag, &target](const std::string& name) {
            if (const std::string fault = file_name_fault(name); !fault.empty())
                throw InputError("usage", flag + " " + fault);
            target = name;
        };
        arguments.parsed(flag, "NAME", parse, help);
    };
    file_name("--input-file", input_file, "The program reads its input from a file of this name");
    file_name("--output-file", output_file, "The program writes its output to a file of this name");
    declare_path(arguments, "--tests", "DIR", own_tests,
                 "Your own tests, such as 1.in and 1.ans, run after the problem's");
}

void ComparisonOptions::declare_reference(Arguments& arguments) {
    declare_path(arguments, "--reference", "FILE", reference,
                 "A correct solution, which answers the inputs that have no answer");
}

LoadOptions ComparisonOptions::load_options() const {
    if (ignore_case && case_sensitive) throw InputError("usage", "give --ignore-case or --case-sensitive, not both");
    LoadOptions options{tolerances};
    options.large_tests = !no_large_tests;
    if (ignore_case || case_sensitive) options.comparison.case_sensitive = case_sensitive;
    if (space_sensitive) options.comparison.space_change_sensitive = true;
    if (!checker.empty() && options.comparison.any())
        throw InputError("usage", "give --checker or flags that change the comparison, not both");
    if (!input_file.empty() && input_file == output_file)
        throw InputError("usage", "--input-file and --output-file must differ");
    if (!checker.empty()) options.checker = read_program(fs::path(checker));
    if (!reference.empty()) {
        options.reference = read_program(fs::path(reference));
        options.reference->encoding = reference_encoding;
    }
    options.own_tests = own_tests;
    options.input_file = input_file;
    options.output_file = output_file;
    return options;
}

void ComparisonOptions::refuse_for_daemon() const {
    if (!own_tests.empty() || !reference.empty())
        throw InputError(
            "usage", "a daemon judges with the problem's own tests and solution, so not with --tests or --reference");
    if (no_large_tests) throw InputError("usage", "a daemon always adds large tests; leave out --no-large-tests");
    if (!checker.empty() || !input_file.empty() || !output_file.empty()) {
        throw InputError(
            "usage", "a daemon judges as the problem says; put checker, input_file and output_file in its grader.yaml");
    }
    if (!load_options().comparison.any()) return;
    throw InputError("usage", "a daemon compares output as the problem says; put the comparison in its grader.yaml");
}

}  // namespace grader
