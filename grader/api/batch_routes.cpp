#include "grader/api/routes.hpp"
#include "grader/batch/export_results.hpp"
#include "grader/batch/resume_batch.hpp"
#include "grader/codec/form.hpp"
#include "grader/report/batch_formats.hpp"

namespace grader {
namespace {

constexpr std::size_t max_manifest_values = 1'000'000;

std::string_view batch_status(Store& store, const std::string& id, const JobCounts& counts) {
    if (counts.queued + counts.running > 0) return "running";
    if (counts.cancelled > 0) return "cancelled";
    // With fewer results than entries, whoever was sending its submissions has yet to finish, or has died.
    return counts.done >= manifest_from_text(require_batch(store, id).manifest).entries.size() ? "done" : "incomplete";
}

/// `json`, with the batch's status and progress added.
Json with_progress(Json json, Store& store, const std::string& id) {
    const JobCounts counts = store.count({.batch = id, .current_only = true});
    json["status"] = batch_status(store, id, counts);
    json["progress"] = {
        {"queued", counts.queued}, {"running", counts.running}, {"done", counts.done}, {"cancelled", counts.cancelled}};
    return json;
}

void list_batches(const Request& request) {
    const std::size_t limit = request.number("limit", 20, 1, 100);
    const std::vector<BatchRecord> batches = request.api.store.list_batches(limit + 1, request.parameter("cursor"));
    Json rows = Json::array();
    for (std::size_t i = 0; i < std::min(limit, batches.size()); ++i) {
        rows.push_back(with_progress(batch_row(batches[i]), request.api.store, batches[i].id));
    }
    const Json next = batches.size() > limit ? Json(batches[limit - 1].id) : Json();
    request.reply(document_text({{"next_cursor", next}, {"batches", std::move(rows)}}));
}

/// The document of `grader batch --json`, with the status and progress added.
void show_batch(const Request& request) {
    Store& store = request.api.store;
    const bool with_results = request.flag("results", true);
    // Counted first, so that a batch that says "done" lacks no result.
    Json head = with_progress({}, store, request.id);
    Gradebook book = load_gradebook(store, request.id);
    if (const std::string name = request.parameter("participant"); !name.empty()) {
        std::erase_if(book.rows, [&](const Gradebook::Row& row) {
            return row.participant.name != name && row.participant.group != name;
        });
    }
    head.update(batch_overview(book));
    if (!with_results) return request.reply(document_text(head));
    request.reply_in_pieces({.content_type = "application/json"},
                            [&](const TextSink& sink) { write_batch_json(book, head, sink); });
}

Json batch_body(const Request& request) {
    return parse_untrusted_json(request.exchange.read_body(max_body_bytes), max_manifest_values);
}

/// For a client that has sorted the files itself, and sends those that are wanted as submissions.
void open_batch(const Request& request) {
    request.reply(document_text(request.api.service.open_batch(batch_body(request).get<BatchRequest>())));
}

void skip_in_batch(const Request& request) {
    const Json body = batch_body(request);
    std::vector<SkippedFile> refused;
    Form::reading(body)("skipped", refused).refuse_others();
    request.api.service.skip_in_batch(request.id, refused);
    request.reply(batch_receipt(request.api.store, request.id));
}

void cancel_batch(const Request& request) {
    request.api.service.cancel_batch(request.id);
    request.reply(batch_receipt(request.api.store, request.id));
}

void resume_stored_batch(const Request& request) {
    const Api& api = request.api;
    resume_batch(api.service, api.store, request.id, request.flag("again"), api.draining);
    request.reply(batch_receipt(api.store, request.id), 202);
}

}  // namespace

std::string batch_receipt(Store& store, const std::string& id) {
    return document_text(with_progress({{"id", id}}, store, id));
}

std::vector<Route> batch_routes() {
    return {
        {"GET", "/api/v1/batches", Permission::Operator, list_batches, {"cursor", "limit"}},
        {"POST", "/api/v1/batches", Permission::Operator, open_batch},
        {"GET", "/api/v1/batches/{id}", Permission::Operator, show_batch, {"results", "participant"}},
        {"DELETE", "/api/v1/batches/{id}", Permission::Operator, cancel_batch},
        {"POST", "/api/v1/batches/{id}/skipped", Permission::Operator, skip_in_batch},
        {"POST", "/api/v1/batches/{id}/resume", Permission::Operator, resume_stored_batch, {"again"}},
    };
}

}  // namespace grader
