#include "grader/strengthen/saving.hpp"

#include <algorithm>

#include "grader/base/files.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

/// New tests keep to the rules of the last one, so in an ICPC package they join its group.
fs::path folder_for_tests(const Problem& problem) {
    const fs::path data = problem.directory / "data";
    if (fs::exists(problem.directory / "testdata")) return problem.directory / "testdata";
    if (!fs::exists(data / "sample") && !fs::exists(data / "secret")) return problem.directory;
    const std::string& last = problem.tests.back().name;
    return last.starts_with("secret/") ? data / folder_of(last) : data / "secret";
}

}  // namespace

void save_tests(Strengthening& result, const Problem& problem, const LoadOptions& options, const fs::path& folder) {
    std::error_code absent;
    const bool into_problem = fs::equivalent(folder, problem.directory, absent);
    const fs::path target = into_problem ? folder_for_tests(problem) : folder;
    const bool has_out_files =
        std::ranges::any_of(problem.tests, [](const TestCase& test) { return test.answer.extension() == ".out"; });
    const bool in_package = into_problem && is_within(target, problem.directory / "data");
    const char* answer_ending = into_problem && !in_package && (has_out_files || problem.grows_tests) ? ".out" : ".ans";

    std::vector<fs::path> written;
    const auto write = [&](const std::string& name, const std::string& content) {
        if (fs::exists(target / name)) return;
        AtomicFile file(target / name);
        file.write(content);
        file.commit();
        written.push_back(target / name);
    };
    try {
        make_directories(target);
        for (const Strengthening::Test& test : result.tests) {
            if (in_package) write(test.name + ".desc", test.reason + (result.validated ? "\n" : " (not validated)\n"));
            write(test.name + answer_ending, test.answer);
            write(test.name + ".in", test.input);
        }
        const auto reloaded = into_problem ? load_problem(problem.directory, options) : nullptr;
        for (const Strengthening::Test& test : result.tests) {
            const auto is_it = [&](const TestCase& own) { return own.input.filename() == test.name + ".in"; };
            if (reloaded && std::ranges::none_of(reloaded->tests, is_it)) {
                throw InputError("unsupported_problem",
                                 "this problem lists its tests, so new files alone would not count; save them in "
                                 "another folder and add them to the list");
            }
        }
    } catch (const Error&) {
        for (const fs::path& file : written) remove_tree(file);
        throw;
    }
    for (Strengthening::Test& test : result.tests) test.saved_as = target / (test.name + ".in");
}

}  // namespace grader
