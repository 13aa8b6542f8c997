#pragma once

#include "grader/model/run_report.hpp"

namespace grader {

/// The output's bytes survive the round trip. Reading throws Error("bad_report").
std::string run_to_text(const RunReport& run);
RunReport run_from_text(std::string_view text);

}  // namespace grader
