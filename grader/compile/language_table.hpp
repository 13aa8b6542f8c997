#pragma once

#include <vector>

#include "grader/compile/languages.hpp"

namespace grader {

std::vector<Language> built_in_languages();

/// Changes and adds rows as a settings file says. Throws InputError with the file's name and the line.
void apply_language_settings(const fs::path& file, std::vector<Language>& rows);

}  // namespace grader
