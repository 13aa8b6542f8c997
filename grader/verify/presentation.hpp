#pragma once

#include <span>
#include <string>

#include "grader/report/style.hpp"
#include "grader/verify/pack/pack.hpp"
#include "grader/verify/verification.hpp"

namespace grader {

/// A grid of solutions by tests, the margin on the time limit, and the warnings and faults.
std::string verification_for_people(const Verification& verification, const Style& style);

/// The JSON document of `grader verify`, without a final line break.
std::string verifications_as_json(std::span<const Verification> verifications);

/// What `grader pack` wrote to `file`: one line for people, and its JSON document without a final line break.
std::string pack_summary_for_people(const PackSummary& summary, const std::string& file);
std::string pack_summary_as_json(const PackSummary& summary, const std::string& file);

}  // namespace grader
