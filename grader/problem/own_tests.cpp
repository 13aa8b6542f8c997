#include "grader/problem/own_tests.hpp"

#include <set>

#include "grader/base/text.hpp"
#include "grader/problem/plain/tests.hpp"

namespace grader {
namespace {

constexpr const char* own_prefix = "own/";

/// A new root holds the old one and the tests from `first` on, so that they decide the verdict but add no points.
void score_own_tests(Scoring& scoring, std::size_t first, std::size_t end) {
    ScoreGroup own{.name = "own", .stop_at_failure = true, .max_score = 0};
    for (std::size_t index = first; index < end; ++index) own.members.push_back({.index = index});
    scoring.tests.resize(end, {.accepted = 0});
    const std::size_t moved = scoring.groups.size();
    ScoreGroup root{.members = {{true, moved}, {true, moved + 1}}, .max_score = scoring.groups[0].max_score};
    std::swap(root, scoring.groups[0]);
    root.name = "problem";
    scoring.groups.insert(scoring.groups.end(), {root, own});
}

}  // namespace

bool is_own_test(const TestCase& test) {
    return test.name.starts_with(own_prefix);
}

void add_own_tests(const fs::path& folder, Problem& problem) {
    if (std::error_code ignored; !fs::is_directory(folder, ignored))
        throw InputError("file_not_found", "--tests needs a folder, and " + quote(folder.native()) + " is none");
    Package package(folder, folder);
    const std::vector<PlainTest> found = find_plain_tests(package, "").tests;
    if (found.empty())
        problem.warnings.push_back(quote(folder.native()) + " has no tests: expected files such as 1.in and 1.ans");
    std::set<fs::path> known;
    for (const TestCase& test : problem.tests) known.insert(test.input);
    const TestCase model = problem.tests.empty() ? TestCase() : problem.tests.back();
    const std::size_t first = problem.tests.size();
    for (const PlainTest& own : found) {
        if (own.input.empty()) package.fail(own.answer, "this answer has no input");
        TestCase test{.name = own_prefix + own.name,
                      .input = package.locate(own.input),
                      .comparison = model.comparison,
                      .args = model.args,
                      .checker_args = model.checker_args,
                      .validator_args = model.validator_args};
        if (known.contains(test.input)) continue;
        if (!own.answer.empty()) {
            test.answer = package.locate(own.answer);
        } else if (problem.interactor) {
            test.literal_answer = "";
        } else if (!problem.reference) {
            package.fail(own.input,
                         "this input has no answer, and the problem no solution to make one; add the answer, or give "
                         "--reference");
        }
        problem.tests.push_back(std::move(test));
    }
    if (problem.scoring && problem.tests.size() > first) score_own_tests(*problem.scoring, first, problem.tests.size());
}

}  // namespace grader
