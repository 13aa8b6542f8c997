#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "grader/api/routes.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/export_results.hpp"
#include "grader/batch/feedback.hpp"
#include "grader/batch/intake_options.hpp"
#include "grader/batch/run_batch.hpp"
#include "grader/codec/form.hpp"
#include "grader/report/batch_formats.hpp"

namespace grader {
namespace {

constexpr std::uint64_t max_upload_bytes = 1 * GiB;
constexpr std::uint64_t max_roster_upload_bytes = 4 * MiB;
constexpr int max_uploads_at_once = 4;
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

std::string batch_receipt(Store& store, const std::string& id) {
    return document_text(with_progress({{"id", id}}, store, id));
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
    const Gradebook book = load_gradebook(store, request.id);
    head.update(batch_overview(book));
    if (!with_results) return request.reply(document_text(head));
    request.reply_in_pieces({.content_type = "application/json"},
                            [&](const TextSink& sink) { write_batch_json(book, head, sink); });
}

void send_feedback(const Request& request) {
    const Audience audience = request.flag("hide_secret") ? Audience::Participant : Audience::Operator;
    const Gradebook book = load_gradebook(request.api.store, request.id);
    request.reply_in_pieces({.content_type = "application/zip", .headers = as_attachment("feedback.zip")},
                            [&](const TextSink& sink) { write_feedback_zip(book, audience, sink); });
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
    request.api.service.cancel_batch(require_batch(request.api.store, request.id).id);
    request.reply(batch_receipt(request.api.store, request.id));
}

IntakeOptions upload_options(const Request& request) {
    const Api& api = request.api;
    std::vector<std::string> chosen;
    for (const auto& [name, value] : request.exchange.query()) {
        if (name == "language" && !value.empty()) chosen.push_back(value);
    }
    IntakeOptions options = intake_options_for(api.service, request.parameter("problem"), api.languages, chosen);
    options.pattern = request.parameter("pattern");
    const std::string encoding = request.parameter("encoding");
    options.encoding = encoding.empty() ? api.settings.encoding : checked_encoding(encoding);
    return options;
}

/// The body is the roster, if there is one, and then the archive.
Fd receive_archive(const Request& request, std::string& roster) {
    const std::size_t roster_bytes = request.number("roster_bytes", 0, 0, max_roster_upload_bytes);
    Fd archive = make_nameless_file();
    request.exchange.read_body(max_upload_bytes, [&](std::string_view piece) {
        const std::string_view for_roster = piece.substr(0, roster_bytes - roster.size());
        roster += for_roster;
        write_all(archive.get(), piece.substr(for_roster.size()), temp_directory());
    });
    lseek(archive.get(), 0, SEEK_SET);
    return archive;
}

void require_room(const Api& api, std::size_t jobs) {
    if (jobs > api.settings.queue_limits.queued) {
        throw InputError("too_large",
                         fmt::format("{} submissions are more than this daemon's queue holds, which is {}; "
                                     "send them in parts",
                                     jobs, api.settings.queue_limits.queued));
    }
    if (api.store.queue_status().queued + jobs > api.settings.queue_limits.queued) {
        throw QueueFull(fmt::format("the queue has no room for {} more submissions now", jobs));
    }
}

void receive_upload(const Request& request) {
    static std::atomic<int> under_way = 0;
    const std::shared_ptr<void> counted(nullptr, [](void*) { --under_way; });
    if (++under_way > max_uploads_at_once) throw QueueFull("several other archives are being read just now");

    const Api& api = request.api;
    IntakeOptions options = upload_options(request);
    const bool partial = request.flag("partial");
    const BatchSettings settings{{}, partial || request.flag("all"), partial, request.flag("latest"), options.encoding};
    Fd archive = receive_archive(request, options.roster);
    const Intake intake(shorten(request.parameter("name", "upload"), 200), std::move(archive), options, api.closing);
    BatchRequest batch{.manifest = intake.manifest()};
    batch.manifest.settings = settings;
    require_room(api, batch.manifest.entries.size());

    const auto read = std::bind_front(&Intake::source_of, &intake);
    const std::string id = start_batch(api.service, std::move(batch), read, {}, api.draining).id;
    request.reply(batch_receipt(api.store, id), 202, {{"Location", "/api/v1/batches/" + id}});
}

}  // namespace

std::vector<Route> batch_routes() {
    const std::vector<std::string> upload_parameters{"name",    "problem", "pattern",      "language", "all",
                                                     "partial", "latest",  "roster_bytes", "encoding"};
    return {
        {"GET", "/api/v1/batches", Permission::Operator, list_batches, {"cursor", "limit"}},
        {"POST", "/api/v1/batches", Permission::Operator, open_batch},
        {"POST", "/api/v1/uploads", Permission::Operator, receive_upload, upload_parameters},
        {"GET", "/api/v1/batches/{id}", Permission::Operator, show_batch, {"results"}},
        {"DELETE", "/api/v1/batches/{id}", Permission::Operator, cancel_batch},
        {"POST", "/api/v1/batches/{id}/skipped", Permission::Operator, skip_in_batch},
        {"GET", "/api/v1/batches/{id}/feedback", Permission::Operator, send_feedback, {"hide_secret"}},
    };
}

}  // namespace grader
