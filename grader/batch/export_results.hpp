#pragma once

#include "grader/report/export.hpp"
#include "grader/store/store.hpp"

namespace grader {

/// What `grader export` and the daemon write. A filter that names a batch and nothing else gives that batch's own
/// documents, such as the gradebook; any other gives a list of results, by default without the explain jobs, which
/// repeat a judgement. Throws InputError for an unknown batch before it writes anything.
void export_results(Store& store, JobFilter filter, OutputFormat format, const TextSink& sink);

/// Each batch's id, time and name: a line each, or the document of batch-list.schema.json.
std::string batch_list(std::span<const BatchRecord> records, bool json);

}  // namespace grader
