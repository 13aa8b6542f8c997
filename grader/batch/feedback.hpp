#pragma once

#include "grader/model/audience.hpp"
#include "grader/report/export.hpp"
#include "grader/report/gradebook.hpp"

/// A text file for each participant, which tells of their own submissions alone.
namespace grader {

void write_feedback_zip(const Gradebook& book, Audience audience, const TextSink& sink);

/// Into a folder, which is made if need be, or into one zip if the name ends in ".zip".
void write_feedback(const Gradebook& book, Audience audience, const fs::path& target);
bool is_feedback_zip(const fs::path& target);

}  // namespace grader
