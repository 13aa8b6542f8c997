#pragma once

#include <string_view>

#include "grader/model/problem.hpp"
#include "grader/problem/package.hpp"

/// grader.yaml: what a problem's own format has no key for.
namespace grader {

/// Reads the file, if there is one, and applies the keys that every format takes. Any key that is neither among those
/// nor in the space-separated `other_keys` is refused.
Yaml read_settings(Package& package, Problem& problem, std::string_view other_keys);

}  // namespace grader
