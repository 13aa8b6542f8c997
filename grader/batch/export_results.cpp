#include "grader/batch/export_results.hpp"

#include <nlohmann/json.hpp>

#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/stored_batch.hpp"
#include "grader/codec/json.hpp"
#include "grader/report/batch_formats.hpp"

namespace grader {

void export_results(Store& store, JobFilter filter, OutputFormat format, const TextSink& sink) {
    filter.kind = filter.kind.value_or(JobKind::Judge);
    if (!filter.batch.empty()) {
        const Gradebook book = load_gradebook(store, filter.batch);
        const JobFilter whole_batch{.kind = JobKind::Judge, .batch = filter.batch, .current_only = true};
        if (filter == whole_batch) return write_batch(book, format, sink);
    }
    const std::unique_ptr<Exporter> exporter = make_exporter(format, sink);
    store.for_each_report(filter, [&](const std::string& report) { exporter->add(report); });
    exporter->finish();
}

std::string batch_list(std::span<const BatchRecord> records, bool json) {
    std::string lines;
    Json batches = Json::array();
    for (const BatchRecord& batch : records) {
        const std::string time = utc_timestamp(batch.created_at);
        lines += printable_line(batch.id + "  " + time + "  " + batch.name) + "\n";
        batches.push_back({{"id", batch.id}, {"name", batch.name}, {"created_at", time}});
    }
    if (json) return json_text({{"schema", json_schema_version}, {"batches", batches}}) + "\n";
    return lines.empty() ? "There are no batches.\n" : lines;
}

}  // namespace grader
