#pragma once

#include <span>
#include <string>

#include "grader/codec/json.hpp"
#include "grader/model/problem.hpp"

namespace grader {

/// The document of docs/schemas/problems.schema.json.
Json problems_document(std::span<const ProblemSummary> problems);

/// The document of docs/schemas/problem.schema.json: limits, statement and examples, but nothing of the secret tests.
/// The statement is in `language` if the problem has that, else in English, else in any.
Json problem_document(const Problem& problem, const std::string& language = "en");

}  // namespace grader
