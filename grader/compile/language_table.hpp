#pragma once

#include <vector>

#include "grader/compile/languages.hpp"

namespace grader {

/// The rows of each file in languages/.
std::vector<Language> c_languages();
std::vector<Language> python_languages();
std::vector<Language> jvm_languages();
Language javascript_language();
Language typescript_language();
std::vector<Language> plain_languages();
Language rust_language();
Language go_language();

std::vector<Language> built_in_languages();

/// Changes and adds rows as a settings file says. Throws InputError with the file's name and the line.
void apply_language_settings(const fs::path& file, std::vector<Language>& rows);

}  // namespace grader
