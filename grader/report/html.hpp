#pragma once

#include "grader/report/export.hpp"
#include "grader/report/gradebook.hpp"

/// Pages that load nothing and run no script. Their markup is in templates/.
namespace grader {

void write_batch_html(const Gradebook& book, const TextSink& sink);

/// A table with a row a report.
ListDocument html_list();

}  // namespace grader
