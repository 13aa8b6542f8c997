#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/model/problem.hpp"
#include "grader/problem/package.hpp"

namespace grader {

/// Reads one of a package's own programs, a file or a folder, with the headers that it includes from beside it or from
/// `header_folder`, and with testlib.h. Throws InputError("testlib_missing") if that is needed and cannot be found.
Source read_program(Package& package, std::string_view path, std::string_view header_folder = {});

/// A program made of the listed files, each named relative to `folder`; the first is its entry point.
Source read_program_files(Package& package, std::string_view folder, const std::vector<std::string>& files);

/// Reads a program that the user named, with testlib.h if it includes that.
Source read_program(const fs::path& path);

/// The paths of the programs in `folder`: each subfolder and source file, but no header or note.
std::vector<std::string> programs_in(Package& package, std::string_view folder);

std::vector<SourceFile> read_files_beneath(Package& package, std::string_view folder);

bool uses_testlib(const Source& source);

/// By its extension: a program in some language, whether or not we can run that.
bool is_program_file(std::string_view name);

/// By its extension: an input validator in Checktestdata or VIVA. It takes no arguments.
bool is_validation_script(std::string_view name);

/// Our id for a language as Polygon or testcase-ac names it, such as "cpp.g++17"; empty if the files should decide.
std::string language_from_tag(std::string_view tag);

/// The same for a language code of the ICPC format. One that we do not know is kept, to be refused by name.
std::string language_from_code(const std::string& code);

bool is_language_code(std::string_view code);

/// Validators only guard the data: one that lacks testlib.h is left out with a warning.
void add_validator(Problem& problem, Package& package, std::string_view path, Protocol protocol,
                   std::string_view header_folder = {});

}  // namespace grader
