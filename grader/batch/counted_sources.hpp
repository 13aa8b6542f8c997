#pragma once

#include "grader/batch/file_set.hpp"
#include "grader/model/gradebook.hpp"

namespace grader {

/// The attempts that count, in UTF-8, for a tool that looks for copying: PROBLEM/LANGUAGE/PARTICIPANT/FILE. JPlag takes
/// each language's folder, and Dolos the info.csv in it. `book` must outlive the result.
FileSet counted_sources(const Gradebook& book);

}  // namespace grader
