#include <fcntl.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "grader/api/routes.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/feedback.hpp"
#include "grader/batch/intake_options.hpp"
#include "grader/batch/stored_batch.hpp"
#include "grader/codec/manifest.hpp"
#include "grader/report/batch_formats.hpp"

namespace grader {
namespace {

constexpr std::uint64_t max_upload_bytes = 1 * GiB;
constexpr std::uint64_t max_roster_upload_bytes = 4 * MiB;
constexpr int max_uploads_at_once = 4;
constexpr std::size_t max_manifest_values = 1'000'000;

BatchRecord require_batch(Store& store, const std::string& id) {
    std::optional<BatchRecord> batch = store.find_batch(id);
    if (!batch) throw InputError("unknown_batch", "there is no batch " + quote(id));
    return std::move(*batch);
}

std::string_view batch_status(Store& store, const std::string& id, const JobCounts& counts) {
    if (counts.queued + counts.running > 0) return "running";
    if (counts.cancelled > 0) return "cancelled";
    // Whoever was sending its submissions has yet to finish, or has died.
    const std::string manifest = require_batch(store, id).manifest;
    const bool whole =
        manifest.empty() || static_cast<std::size_t>(counts.done) >= manifest_from_text(manifest).entries.size();
    return whole ? "done" : "incomplete";
}

Json batch_standing(Store& store, const std::string& id) {
    const JobCounts counts = store.count({.batch = id, .current_only = true});
    Json json;
    json["status"] = batch_status(store, id, counts);
    Json& progress = json["progress"];
    progress["queued"] = counts.queued;
    progress["running"] = counts.running;
    progress["done"] = counts.done;
    progress["cancelled"] = counts.cancelled;
    return json;
}

std::string batch_receipt(Store& store, const std::string& id) {
    Json json = new_document();
    json["id"] = id;
    json.update(batch_standing(store, id));
    return json_text(json);
}

void list_batches(const RoutedRequest& request, Store& store) {
    const std::size_t limit = request.number("limit", 20, 1, 100);
    const std::vector<BatchRecord> batches = store.list_batches(limit + 1, request.parameter("cursor"));
    Json json = new_document();
    json["next_cursor"] = batches.size() > limit ? Json(batches[limit - 1].id) : Json();
    Json& rows = json["batches"] = Json::array();
    for (std::size_t i = 0; i < std::min(limit, batches.size()); ++i) {
        Json& row = rows.emplace_back();
        row["id"] = batches[i].id;
        row["name"] = batches[i].name;
        row["created_at"] = utc_timestamp(batches[i].created_at);
        row.update(batch_standing(store, batches[i].id));
    }
    request.reply(200, json_text(json));
}

/// The document of `grader batch --json`, with the standing put at its head.
void show_batch(const RoutedRequest& request, Store& store) {
    const bool with_results = request.flag("results", true);
    // Counted first, so that a batch that says "done" lacks no result.
    std::string head = json_text(batch_standing(store, require_batch(store, request.id).id));
    head.back() = ',';
    const Gradebook book = load_gradebook(store, request.id);
    request.reply_in_pieces({.content_type = "application/json"}, [&](const TextSink& sink) {
        const TextSink headed = [&](std::string_view text) {
            if (!head.empty() && !text.empty()) {
                sink(std::exchange(head, ""));
                text.remove_prefix(text.find('{') + 1);
            }
            sink(text);
        };
        with_results ? write_batch(book, OutputFormat::Json, headed) : headed(batch_overview_json(book));
    });
}

void send_feedback(const RoutedRequest& request, Store& store) {
    const bool hide_secret = request.flag("hide_secret");
    const Gradebook book = load_gradebook(store, request.id);
    const http::Response head{.content_type = "application/zip",
                              .headers = {{"Content-Disposition", "attachment; filename=\"feedback.zip\""}}};
    request.reply_in_pieces(head, [&](const TextSink& sink) { write_feedback_zip(book, hide_secret, sink); });
}

/// For a client that has sorted the files itself, and sends those that are wanted as submissions.
void open_batch(const RoutedRequest& request, Admission& admission, Store& store) {
    const Json body = parse_untrusted_json(request.exchange.read_body(max_body_bytes), max_manifest_values);
    JsonFields fields(body);
    const std::string key = fields.text("key").value_or("");
    if (key.size() > max_label_bytes || key.find('\0') != std::string::npos) fields.refuse("key", "is too long");
    const bool again = fields.flag("again");
    if (!fields.object("manifest")) fields.refuse("manifest", "is missing");
    fields.refuse_others();
    BatchManifest manifest = manifest_from_text(json_text(body.at("manifest")));
    const auto digest = [&](const std::string& problem) -> std::string {
        try {
            return again ? "" : admission.digest(problem);
        } catch (const Error&) {
            return "";  // Its submissions are refused one by one, with the reason.
        }
    };
    Json json = new_document();
    const std::string id = open_batch_for(store, key, manifest);
    json["id"] = id;
    json["wanted"] = begin_batch(store, id, manifest, digest);
    request.reply(200, with_member(json_text(json), "manifest", manifest_to_text(manifest)));
}

class BatchUploads {
public:
    BatchUploads(Admission& admission, Store& store, const Catalog& catalog, const Languages& languages,
                 std::stop_token closing)
        : admission_(admission),
          store_(store),
          catalog_(catalog),
          languages_(languages),
          closing_(std::move(closing)) {}

    void receive(const RoutedRequest& request) {
        const std::shared_ptr<void> counted(nullptr, [this](void*) { --under_way_; });
        if (++under_way_ > max_uploads_at_once) throw QueueFull("several other archives are being read just now");
        const std::string name = request.parameter("name").empty() ? "upload" : shorten(request.parameter("name"), 200);
        const bool partial = request.flag("partial");
        const BatchSettings settings{{}, partial || request.flag("all"), partial, request.flag("latest")};
        IntakeOptions options = options_of(request);
        Fd archive = receive_archive(request, options.roster);
        const Intake intake(name, std::move(archive), options, closing_);

        BatchManifest manifest = intake.manifest();
        manifest.settings = settings;
        manifest.settings.encoding = options.encoding;
        admission_.require_room(manifest.entries.size());
        const std::string id = store_.open_batch("", manifest.name).id;
        begin_batch(store_, id, manifest, [](const std::string&) { return ""; });
        try {
            enqueue_entries(id, manifest, intake);
        } catch (...) {
            store_.cancel_batch(id);  // Half of a class must not pass for all of it.
            throw;
        }
        request.reply(202, batch_receipt(store_, id), {{"Location", "/api/v1/batches/" + id}});
    }

private:
    [[nodiscard]] IntakeOptions options_of(const RoutedRequest& request) const {
        std::vector<std::string> problems;
        for (const ProblemSummary& problem : catalog_.list()) problems.push_back(problem.id);
        std::vector<std::string> chosen;
        for (const auto& [name, value] : request.exchange.query()) {
            if (name == "language" && !value.empty()) chosen.push_back(value);
        }
        IntakeOptions options = intake_options_for(std::move(problems), languages_, chosen);
        if (const std::string id = request.parameter("problem"); !id.empty()) options.problem = admission_.load(id)->id;
        options.pattern = request.parameter("pattern");
        const std::string encoding = request.parameter("encoding");
        options.encoding = encoding.empty() ? admission_.default_encoding() : checked_encoding(encoding);
        return options;
    }

    /// The body is the roster, if there is one, and then the archive.
    static Fd receive_archive(const RoutedRequest& request, std::string& roster) {
        const std::size_t roster_bytes = request.number("roster_bytes", 0, 0, max_roster_upload_bytes);
        Fd archive = open_file(TempDir().path() / "upload", O_RDWR | O_CREAT, 0600);
        request.exchange.read_body(max_upload_bytes, [&](std::string_view piece) {
            const std::string_view for_roster = piece.substr(0, roster_bytes - roster.size());
            roster += for_roster;
            write_all(archive.get(), piece.substr(for_roster.size()), temp_directory());
        });
        lseek(archive.get(), 0, SEEK_SET);
        return archive;
    }

    void enqueue_entries(const std::string& id, const BatchManifest& manifest, const Intake& intake) const {
        std::map<std::string, Admission::Target> targets;
        std::vector<Refusal> refusals;
        for (const BatchEntry& entry : manifest.entries) {
            try {
                if (!targets.contains(entry.problem)) targets.emplace(entry.problem, admission_.target(entry.problem));
                admission_.admit(targets.at(entry.problem), {entry.problem,
                                                             intake.source_of(entry),
                                                             manifest.settings.all,
                                                             {},
                                                             id,
                                                             entry.participant,
                                                             entry.path});
            } catch (const StoreUnavailable&) {
                throw;
            } catch (const QueueFull&) {
                throw;
            } catch (const Error& error) {
                refusals.push_back({entry.path, error.what()});
            }
        }
        if (!refusals.empty()) skip_entries(store_, id, refusals);
    }

    Admission& admission_;
    Store& store_;
    const Catalog& catalog_;
    const Languages& languages_;
    std::stop_token closing_;
    std::atomic<int> under_way_ = 0;
};

}  // namespace

void add_batch_routes(Router& router, Admission& admission, Store& store, const Catalog& catalog,
                      const Languages& languages, const std::stop_token& closing) {
    router.add("GET", "/api/v1/batches", {"cursor", "limit"},
               [&](const RoutedRequest& request) { list_batches(request, store); });
    router.add("POST", "/api/v1/batches", {},
               [&](const RoutedRequest& request) { open_batch(request, admission, store); });
    router.add("POST", "/api/v1/uploads",
               {"name", "problem", "pattern", "language", "all", "partial", "latest", "roster_bytes", "encoding"},
               [uploads = std::make_shared<BatchUploads>(admission, store, catalog, languages, closing)](
                   const RoutedRequest& request) { uploads->receive(request); });
    router.add("GET", "/api/v1/batches/{id}", {"results"},
               [&](const RoutedRequest& request) { show_batch(request, store); });
    router.add("DELETE", "/api/v1/batches/{id}", {}, [&](const RoutedRequest& request) {
        store.cancel_batch(require_batch(store, request.id).id);
        request.reply(200, batch_receipt(store, request.id));
    });
    router.add("GET", "/api/v1/batches/{id}/feedback", {"hide_secret"},
               [&](const RoutedRequest& request) { send_feedback(request, store); });
}

}  // namespace grader
