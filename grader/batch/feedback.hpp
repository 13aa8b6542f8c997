#pragma once

#include "grader/batch/file_set.hpp"
#include "grader/model/audience.hpp"
#include "grader/report/gradebook.hpp"

namespace grader {

/// A text file for each participant, which tells of their own submissions alone. In a zip, those of a download from
/// Moodle are named as its import needs. `book` must outlive the result.
FileSet feedback_files(const Gradebook& book, Audience audience, bool zipped);

}  // namespace grader
