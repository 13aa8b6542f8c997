#pragma once

#include "grader/intake/layout.hpp"

namespace grader::intake {

/// After read_layout(): refuses the solutions of other judge sites, whose numbers are not Baekjoon's, and says so of a
/// filed solution whose problem is not known.
void refuse_by_site(std::vector<FoundFile>& files, const LayoutRules& rules);

/// If most sources were filed by BaekjoonHub, and for one owner, makes every file that person's, ignores the notes that
/// the extension writes, and returns true.
bool read_as_own_repository(Collection& collection, const LayoutRules& rules);

}  // namespace grader::intake
