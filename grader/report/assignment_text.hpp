#pragma once

#include "grader/codec/json.hpp"
#include "grader/report/style.hpp"

/// The daemon's documents of an assignment that people submit to, for a terminal.
namespace grader {

std::string assignment_list_for_people(const Json& page, const Style& style);

/// Its dates, progress, scoreboard and changed verdicts.
std::string assignment_for_people(const Json& assignment, const Json& scoreboard, const Style& style);

}  // namespace grader
