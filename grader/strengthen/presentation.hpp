#pragma once

#include "grader/strengthen/strengthen.hpp"

namespace grader {

/// As docs/schemas/strengthening.schema.json has it, without a final line break.
std::string strengthening_as_json(const Strengthening& result);

/// A page with each source and its survivors, and a grid of the tests against what they catch.
std::string strengthening_as_html(const Strengthening& result);

std::string strengthening_for_people(const Strengthening& result);

}  // namespace grader
