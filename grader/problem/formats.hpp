#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/problem/load.hpp"
#include "grader/problem/package.hpp"

/// The readers, one a format. Each fills in a Problem that has its id and directory, and perhaps the user's reference.
namespace grader {

enum class Format { Icpc, Polygon, Hydro, Dmoj, TestcaseAc, Plain, Unsupported };

std::string_view to_string(Format format);

/// By the files that name a format, without looking for tests.
std::optional<Format> marked_format(Package& package);

/// Nothing if the folder shows no sign of being a problem.
std::optional<Format> detect_format(Package& package);

/// The problem's name, empty if it has none, and then its names in each language. It reads no more than it must.
std::vector<std::string> problem_names(Package& package, Format format);

/// The id of a problem that is given by its path.
std::string id_of_path(const fs::path& path);

/// As load_problem, for one whose id, and perhaps format, are known.
std::shared_ptr<const Problem> load_problem_as(const fs::path& path, const std::string& id,
                                               std::optional<Format> format, const LoadOptions& options);

void read_icpc(Package& package, Problem& problem);
std::vector<std::string> icpc_names(Package& package);

void read_polygon(Package& package, Problem& problem);
std::vector<std::string> polygon_names(Package& package);

void read_hydro(Package& package, Problem& problem, const LoadOptions& options);
bool is_hydro(Package& package);
std::string hydro_name(Package& package);

void read_dmoj(Package& package, Problem& problem, const LoadOptions& options);

void read_testcase_ac(Package& package, Problem& problem, const LoadOptions& options);
bool is_testcase_ac(Package& package);
/// With the fewest system calls, for lists of thousands; nothing if it takes problem_names to tell.
std::optional<std::string> quick_testcase_ac_name(const fs::path& folder);

void read_plain(Package& package, Problem& problem, const LoadOptions& options);
bool has_plain_tests(Package& package);
/// Whether its tests are laid out as those of one problem called `name`, and not as a folder of problems.
bool is_one_plain_problem(Package& package, std::string_view name);

}  // namespace grader
