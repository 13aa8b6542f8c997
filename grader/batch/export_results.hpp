#pragma once

#include "grader/codec/json.hpp"
#include "grader/report/export.hpp"
#include "grader/store/store.hpp"

namespace grader {

/// What `grader export` and the daemon write. A filter that names a batch and nothing else gives that batch's own
/// documents, such as the gradebook; any other gives a list of results, by default without the explain jobs, which
/// repeat a judgement. Throws InputError for an unknown batch before it writes anything.
void export_results(Store& store, JobFilter filter, OutputFormat format, const TextSink& sink);

/// A batch's id, name and time.
Json batch_row(const BatchRecord& batch);

/// Such rows as a line each, or as the document of batch-list.schema.json.
std::string batch_list(const Json& rows, bool json);

}  // namespace grader
