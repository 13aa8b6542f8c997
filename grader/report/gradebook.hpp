#pragma once

#include "grader/model/gradebook.hpp"

/// The words that every format uses for a gradebook.
namespace grader {

/// With at most two decimals, as in "100" and "66.67".
std::string format_credit(double credit);

/// As in "12 submissions by 5 participants, 2 files skipped. The best attempt counts."
std::string summary_in_words(const Gradebook& book);

/// Something to say of a file, and whose it is.
using FileRemark = SkippedFile;

/// A remark such as "AC → WA" on each attempt that has changed.
std::vector<FileRemark> changes_in_words(const Gradebook& book);

}  // namespace grader
