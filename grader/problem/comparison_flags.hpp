#pragma once

#include <string>
#include <vector>

#include "grader/model/problem.hpp"
#include "grader/problem/yaml.hpp"

namespace grader {

/// The arguments of the ICPC default validator, which ignores case unless told. `where` locates a fault. If `strict`, a
/// tolerance that is given twice is one; otherwise the later wins.
Comparison parse_comparison_flags(const std::vector<std::string>& flags, bool strict, const Yaml& where);

}  // namespace grader
