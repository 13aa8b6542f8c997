#pragma once

#include <string>
#include <vector>

#include "grader/compile/languages.hpp"
#include "grader/intake/intake.hpp"

namespace grader {

/// Options that know these problems and languages. Each of `chosen`, an id such as "cpp20", is for the files with its
/// extensions. Throws InputError if one is unknown.
IntakeOptions intake_options_for(std::vector<std::string> problems, const Languages& languages,
                                 const std::vector<std::string>& chosen = {});

}  // namespace grader
