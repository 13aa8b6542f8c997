#pragma once

#include <span>
#include <string>
#include <string_view>

#include "grader/model/problem.hpp"
#include "grader/report/style.hpp"

/// These work on the documents of problem_json.hpp as text, so that a daemon's look the same as our own.
namespace grader {

std::string problems_to_text(std::span<const ProblemSummary> problems);
std::string problem_to_text(const Problem& problem, const std::string& language);

/// They throw Error("bad_document") for any other document.
std::string problems_for_people(std::string_view document, const Style& style);
std::string problem_for_people(std::string_view document, const std::string& language, const Style& style);

}  // namespace grader
