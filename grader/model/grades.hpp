#pragma once

#include "grader/model/gradebook.hpp"

namespace grader {

/// The last step of make_gradebook(), once the cells hold their attempts: chooses those that count, and fills in the
/// grades, totals, notes and identical sources.
void give_grades(Gradebook& book);

}  // namespace grader
