#pragma once

#include <string>

#include "grader/report/export.hpp"
#include "grader/report/gradebook.hpp"

/// A batch's results in each format. All of them hold one report in memory at a time.
namespace grader {

/// JSON is the document of docs/schemas/batch.schema.json, JSON Lines its results, and CSV a row a participant.
void write_batch(const Gradebook& book, OutputFormat format, const TextSink& sink);

/// The JSON document without its `results`; it reads no report.
std::string batch_overview_json(const Gradebook& book);

}  // namespace grader
