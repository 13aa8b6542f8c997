#pragma once

#include <string>
#include <string_view>

/// What a file's name alone tells.
namespace grader::intake {

/// Left behind by an operating system, an editor or a version control system, and nobody's work.
bool is_litter(std::string_view name);

/// An IDE's description of a project, which some hand in by mistake in place of their source.
bool is_project_file(std::string_view name);

/// Where an IDE builds. Sources in it still count, since a person may have chosen the name.
bool is_build_folder(std::string_view name);

/// A script has no `main` to look for, and reaches its other files by importing them.
bool is_script_name(std::string_view name);

/// As people name the tests of their own program.
bool is_test_name(std::string_view name);

/// Of a file that is no source: whether one may be inside it, as in an archive or a notebook.
bool may_hold_a_source(std::string_view name);

/// Of a file that is no source: whether it may be one under another name, as "q2.txt" or "Question2" may.
bool may_be_a_misnamed_source(std::string_view name);

/// The reason to give for a file that is no source.
std::string why_not_a_source(std::string_view name);

}  // namespace grader::intake
