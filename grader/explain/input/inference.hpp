#pragma once

#include <span>
#include <vector>

#include "grader/explain/input/layout.hpp"

namespace grader::explaining {

/// The layouts that `input` has, likeliest first; never empty. A layout is likelier the more simply it accounts for
/// the sizes in `input` and in `examples`, which are other inputs of the same problem.
std::vector<Layout> infer_layouts(const Outline& input, std::span<const Outline> examples);

}  // namespace grader::explaining
