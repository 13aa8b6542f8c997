#pragma once

#include <string>

#include "grader/codec/json.hpp"
#include "grader/report/export.hpp"
#include "grader/report/gradebook.hpp"

/// A batch's results in each format. All of them hold one report in memory at a time.
namespace grader {

/// JSON is the document of docs/schemas/batch.schema.json, JSON Lines its results, and CSV a row a participant.
void write_batch(const Gradebook& book, OutputFormat format, const TextSink& sink);

/// The members of the JSON document but for its `results`; it reads no report.
Json batch_overview(const Gradebook& book);
void write_batch_json(const Gradebook& book, const Json& overview, const TextSink& sink);

}  // namespace grader
