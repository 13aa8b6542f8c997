#pragma once

#include <string>

#include "grader/codec/json.hpp"
#include "grader/model/failure_groups.hpp"

namespace grader {

/// A counterexample's texts are cut to this length in JSON.
inline constexpr std::size_t max_explained_text_bytes = 1 * MiB;

Json to_json(const Explanation& explanation);

/// The same as text, without a final line break.
std::string explanation_to_text(const Explanation& explanation);

/// Reads back what a batch shows of an explanation: its report, counterexample, diagnosis and lines.
Explanation explanation_from_text(std::string_view text);

/// The `failure_groups` of docs/schemas/batch.schema.json.
Json failure_groups_json(const Gradebook& book);

}  // namespace grader
