#include "grader/cli/search_options.hpp"

#include "grader/problem/programs.hpp"

namespace grader {

void SearchProgramOptions::declare(Arguments& arguments) {
    const auto program = [&](const char* flag, std::optional<Source>& source, const char* help) {
        arguments.parsed(
            flag, "FILE", [&source](const std::string& path) { source = read_program(path); }, help);
    };
    program("--reference", target.reference, "A correct solution, in place of the problem's");
    program("--generator", target.generator, "Prints an input, given a seed as its argument");
    program("--validator", target.validator, "Exits with 0 or 42 if the input that it reads is valid");
}

LoadOptions SearchProgramOptions::complete(const ComparisonOptions& comparison, const std::string& encoding) {
    for (std::optional<Source>* given : {&target.reference, &target.generator, &target.validator}) {
        if (*given) (*given)->encoding = encoding;
    }
    LoadOptions loading = comparison.load_options();
    loading.reference = target.reference;
    return loading;
}

}  // namespace grader
