#include "grader/batch/export_results.hpp"

#include <nlohmann/json.hpp>

#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"
#include "grader/report/batch_formats.hpp"
#include "grader/service/stored_batches.hpp"

namespace grader {

void export_results(Store& store, JobFilter filter, OutputFormat format, const TextSink& sink) {
    filter = store.with_full_ids(std::move(filter));
    filter.kind = filter.kind.value_or(JobKind::Judge);
    if (filter == JobFilter{.kind = JobKind::Judge, .batch = filter.batch, .current_only = true}) {
        return write_batch(load_gradebook(store, filter.batch), format, sink);
    }
    if (!filter.batch.empty()) require_batch(store, filter.batch);
    Exporter exporter(format, sink);
    store.for_each_report(filter, [&](const std::string& report) { exporter.add(report); });
    exporter.finish();
}

Json batch_row(const BatchRecord& batch) {
    return {{"id", batch.id},
            {"name", batch.name},
            {"created_at", utc_timestamp(batch.created_at)},
            {"online", batch.online}};
}

std::string batch_list(const Json& rows, bool json) {
    std::string lines;
    Json batches = Json::array();
    for (const Json& row : rows) {
        lines +=
            printable_line(row.value("id", "") + "  " + row.value("created_at", "") + "  " + row.value("name", "")) +
            "\n";
        batches.push_back({{"id", row.at("id")}, {"name", row.at("name")}, {"created_at", row.at("created_at")}});
    }
    if (json) return document_text({{"batches", batches}}) + "\n";
    return lines.empty() ? "There are no batches.\n" : lines;
}

}  // namespace grader
