#pragma once

#include <string>
#include <vector>

#include "grader/compile/languages.hpp"
#include "grader/intake/intake.hpp"
#include "grader/service/judge_service.hpp"

namespace grader {

/// Options that know the service's problems and these languages. `problem` names the one to be judged, or is empty.
/// Each of `chosen`, an id such as "cpp20", is for the files with its extensions. Throws InputError if one is unknown.
IntakeOptions intake_options_for(JudgeService& service, const std::string& problem, const Languages& languages,
                                 const std::vector<std::string>& chosen);

/// Has the options judge an assignment's problems, under their full ids. Throws InputError if one is unknown, or if
/// the options name another.
void use_assignment(IntakeOptions& options, Assignment assignment, JudgeService& service);

/// Gives a manifest the settings, with what partial credit and its assignment add to them.
void use_settings(BatchManifest& manifest, BatchSettings settings);

}  // namespace grader
