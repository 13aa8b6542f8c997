#pragma once

#include <string>

#include "grader/codec/json.hpp"
#include "grader/model/explanation.hpp"

namespace grader {

/// A counterexample's texts are cut to this length in JSON.
inline constexpr std::size_t max_explained_text_bytes = 1 * MiB;

Json to_json(const Explanation& explanation);

/// The same as text, without a final line break.
std::string explanation_to_text(const Explanation& explanation);

}  // namespace grader
