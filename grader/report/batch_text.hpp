#pragma once

#include <string>

#include "grader/report/gradebook.hpp"
#include "grader/report/style.hpp"

namespace grader {

/// The table of participants by problems, and what was skipped, went wrong or changed. For a learner's own repository:
/// what fails, and what cannot be judged, by reason.
std::string batch_for_people(const Gradebook& book, const Style& style);

/// One result of a batch that is still running.
std::string result_line(const Report& report, const Style& style);

/// The platform that was recognised and the warnings, a line each; empty if there are none.
std::string findings_before_judging(const BatchManifest& manifest, const Style& style);

/// Who and which problem each file was taken for.
std::string manifest_for_people(const BatchManifest& manifest, const Style& style);

}  // namespace grader
