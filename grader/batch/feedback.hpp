#pragma once

#include "grader/report/export.hpp"
#include "grader/report/gradebook.hpp"

/// A text file for each participant, which tells of their own submissions alone. With `hide_secret` it holds no name,
/// data, output or message of a secret test, beyond what the problem addresses to contestants.
namespace grader {

/// Why a submission is skipped whose problem is at fault. Feedback that hides secrets knows this wording, and leaves
/// out the cause.
std::string unreadable_problem_reason(std::string_view problem, std::string_view cause);

void write_feedback_zip(const Gradebook& book, bool hide_secret, const TextSink& sink);

/// Into a folder, which is made if need be, or into one zip if the name ends in ".zip".
void write_feedback(const Gradebook& book, bool hide_secret, const fs::path& target);
bool is_feedback_zip(const fs::path& target);

}  // namespace grader
