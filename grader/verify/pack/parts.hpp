#pragma once

#include <string>
#include <vector>

#include "grader/judge/prepared_problem.hpp"
#include "grader/verify/pack/draft.hpp"
#include "grader/verify/pack/groups.hpp"

/// The parts of a package, a source file each.
namespace grader {

/// Adds the output and input validators, generators and included files. Returns the input validators' names.
std::vector<std::string> pack_programs(const Problem& problem, PackageDraft& draft);

/// What the packed output validator must be given on a test.
std::vector<std::string> packed_checker_args(const Problem& problem, const TestCase& test, const TestWorth& worth);

/// Adds data/. Returns each test's name in the package.
std::vector<std::string> pack_data(const PreparedProblem& prepared, const std::vector<PackedGroup>& groups,
                                   const std::vector<std::string>& validator_names, PackageDraft& draft);

/// Adds submissions/. Returns how many there are.
std::size_t pack_solutions(const Problem& problem, const std::vector<PackedGroup>& groups,
                           const std::vector<std::string>& test_names, PackageDraft& draft);

/// Adds problem.yaml, the statements and what else is there for people.
void pack_description(const Problem& problem, const Limits& limits, PackageDraft& draft);

/// Adds a program at `path`: as that file if `as_file`, else as a folder.
void pack_source(const Source& source, const std::string& path, bool as_file, PackageDraft& draft);

}  // namespace grader
