#pragma once

#include "grader/model/gradebook.hpp"

/// The words that every format uses for a gradebook.
namespace grader {

/// With at most two decimals, as in "100" and "66.67".
std::string format_credit(double credit);

/// As in "12 submissions by 5 participants, 2 files skipped. The best attempt counts."
std::string summary_in_words(const Gradebook& book);

/// The assignment's name, or else the batch's.
const std::string& title_of(const Gradebook& book);

/// Of a batch before it is judged.
Gradebook unjudged_gradebook(BatchManifest manifest);

/// As in "Canvas: 31 people, 2 late"; empty unless it is a course platform's download.
std::string recognition_in_words(const Gradebook& book);

/// As in "2 days late, so it keeps 80% of its credit"; empty if it was not late.
std::string lateness_in_words(const Gradebook::Attempt& attempt);

/// A cell's or a row's grade; empty if there is none, or if nothing was handed in for the cell.
std::string grade_text(const Gradebook::Cell& cell);
std::string grade_text(const Gradebook::Row& row);

/// What stands in place of the verdict of an attempt that has none.
std::string_view unjudged_in_words(const Gradebook& book);

/// Those whose work could not be judged, so that they have no total.
std::vector<std::string> participants_without_grade(const Gradebook& book);

/// Something to say of a file, and whose it is.
using FileRemark = SkippedFile;

/// A remark such as "AC → WA" on each attempt that has changed.
std::vector<FileRemark> changes_in_words(const Gradebook& book);

}  // namespace grader
