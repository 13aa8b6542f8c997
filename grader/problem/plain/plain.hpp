#pragma once

#include "grader/problem/load.hpp"
#include "grader/problem/package.hpp"

/// The keys of a plain folder's grader.yaml. Hydro's and DMOJ's folders take them too, over their own settings.
namespace grader {

/// Reads the programs that the user or grader.yaml names. A role that is still open is looked for by file name: the
/// reference always, the others if `by_name`.
void read_plain_programs(Package& package, Problem& problem, const LoadOptions& options, bool by_name);

/// Applies the other keys, once the problem has its tests.
void apply_plain_settings(Package& package, Problem& problem);

}  // namespace grader
