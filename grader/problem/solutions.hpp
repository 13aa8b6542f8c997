#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/model/problem.hpp"
#include "grader/problem/package.hpp"

/// Example solutions and the verdicts declared for them.
namespace grader {

/// What each folder of submissions/ declares in format 2025-09, in that format's own four verdicts.
const std::map<std::string, Expectation>& standard_folders();

/// Adds to a format's verdicts the finer ones of ours that they stand for: MLE is RTE there, and OLE is WA or RTE.
std::vector<Verdict> with_finer_verdicts(std::vector<Verdict> verdicts);

/// As in "WA or TLE".
std::string either_of(const std::vector<Verdict>& verdicts);

/// A solution of which nothing is declared yet.
Solution solution_at(Package& package, std::string_view path, std::string_view name);

/// A solution whose final verdict must be one of `verdicts`.
Solution solution_at(Package& package, std::string_view path, std::string_view name,
                     const std::vector<Verdict>& verdicts);

/// The programs in the subfolders of `folder`, as in "accepted/a.cpp".
std::vector<std::string> solution_names(Package& package, std::string_view folder, Problem& problem);

/// What the folder's name or an @EXPECTED_RESULTS@ line declares of the final verdict; nothing if neither does.
std::optional<Solution> declared_solution(Package& package, std::string_view folder, const std::string& name,
                                          Problem& problem);

/// Adds each declared solution beneath `folder`.
void add_solution_folders(Package& package, std::string_view folder, Problem& problem);

/// The accepted solutions that are likeliest to be fast and to run here, best first.
std::vector<Source> accepted_sources(const Problem& problem, std::size_t most);
std::optional<Source> first_accepted_source(const Problem& problem);

}  // namespace grader
