#pragma once

#include <string_view>

#include "grader/model/problem.hpp"
#include "grader/problem/package.hpp"

namespace grader {

/// Adds the files in `folder` named as in problem.md, statement.ko.tex or description.md. English is assumed.
void add_statements(Package& package, std::string_view folder, Problem& problem);

/// Adds the files of attachments/, with its templates, and of Hydro's additional_file/. The tests must be read already:
/// a secret one is never an attachment, and nor is a link, unless it leads to a sample.
void add_attachments(Package& package, Problem& problem);

}  // namespace grader
