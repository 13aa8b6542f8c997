#include <nlohmann/json.hpp>

#include "grader/api/job_documents.hpp"
#include "grader/api/routes.hpp"
#include "grader/base/encoding.hpp"
#include "grader/codec/base64.hpp"

namespace grader {
namespace {

constexpr std::size_t max_submission_values = 10'000;
constexpr double max_budget_ms = 60'000;
constexpr double max_seed = 9'007'199'254'740'991;  // What every JSON reader holds exactly.

/// For how long ?wait=true hopes for a worker that can run the job.
constexpr auto unclaimable_patience = std::chrono::seconds(30);

std::string decoded_field(JsonFields& fields, const std::string& key) {
    std::optional<std::string> bytes = from_base64(fields.required_text(key));
    if (!bytes) fields.refuse(key, "is not Base64");
    return std::move(*bytes);
}

Source read_source_fields(JsonFields& fields) {
    Source source{.name = fields.required_text("name"),
                  .language = fields.text("language").value_or(""),
                  .entry_point = fields.text("entry_point").value_or("")};
    if (const auto encoding = fields.text("encoding"); encoding && !encoding->empty())
        source.encoding = checked_encoding(*encoding);
    if (source.name.empty()) fields.refuse("name", "is empty");
    const bool text = fields.find("source") != nullptr;
    const bool encoded = fields.find("source_base64") != nullptr;
    if (text + encoded + (fields.find("files") != nullptr) != 1) {
        throw InputError("bad_field", "give exactly one of 'source', 'source_base64' and 'files'");
    }
    if (text) source.files.push_back({source.name, fields.required_text("source")});
    if (encoded) source.files.push_back({source.name, decoded_field(fields, "source_base64")});
    for (JsonFields& file : fields.objects("files")) {
        source.files.push_back({file.required_text("path"), decoded_field(file, "base64")});
        file.refuse_others();
    }
    return source;
}

/// A stored submission's problem, source and limits, or else the request's own problem and source.
Submission read_subject(JsonFields& fields, Store& store) {
    const std::optional<std::string> id = fields.text("submission");
    if (!id) return {.problem = fields.required_text("problem"), .source = read_source_fields(fields)};
    const StoredJob job = require_job(store, *id);
    return {.problem = job.summary.problem.id,
            .source = store.source_of(*id).value_or(Source()),
            .limits = job.options.empty() ? LimitOverrides() : job_options_from(job.options).limits};
}

class SubmitRoutes {
public:
    SubmitRoutes(Admission& admission, Store& store, ChangeFeed& changes, std::stop_token closing)
        : admission_(admission), store_(store), changes_(changes), closing_(std::move(closing)) {}

    void submit(const RoutedRequest& request, JobKind kind) const {
        const bool wait = request.flag("wait");
        const Receipt receipt = enqueue(request, kind);
        const http::Fields location{{"Location", "/api/v1/submissions/" + receipt.id}};
        const std::optional<StoredJob> job = wait ? await_end(receipt.id, request.exchange) : std::nullopt;
        if (job && has_ended(*job)) return request.reply(200, submission_document(*job), location);
        Json json = new_document();
        json["id"] = receipt.id;
        json["status"] = to_string(job ? job->summary.status : receipt.status);
        if (job && job->unclaimable) json["message"] = unclaimable_message(job->summary);
        request.reply(202, json_text(json), location);
    }

private:
    static bool has_ended(const StoredJob& job) {
        return job.summary.status == JobStatus::Done || job.summary.status == JobStatus::Cancelled;
    }

    [[nodiscard]] Receipt enqueue(const RoutedRequest& request, JobKind kind) const {
        const Json body = parse_untrusted_json(request.exchange.read_body(max_body_bytes), max_submission_values);
        JsonFields fields(body);
        JobOptions options;
        Submission submission = read_subject(fields, store_);
        submission.all = fields.flag("all");
        if (fields.find("limits") != nullptr) submission.limits = read_limit_overrides(fields, admission_.caps());
        if (kind == JobKind::Judge) {
            submission.batch = fields.text("batch").value_or("");
            submission.participant = fields.text("participant").value_or("");
            submission.path = fields.text("path").value_or("");
        } else {
            if (const auto budget = fields.number("budget_ms", 1, max_budget_ms)) {
                options.budget = Duration(static_cast<std::int64_t>(*budget * 1000));
            }
            if (const auto seed = fields.number("seed", 0, max_seed)) options.seed = static_cast<std::uint64_t>(*seed);
        }
        fields.refuse_others();
        const Admission::Target target = admission_.target(submission.problem);
        const std::string key = request.exchange.request().header("Idempotency-Key").value_or("");
        return admission_.admit(target, std::move(submission), kind, options, key);
    }

    /// The job as last seen. It is on disk already, so no failure here may take the place of its acknowledgement.
    [[nodiscard]] std::optional<StoredJob> await_end(const std::string& id, const http::Exchange& exchange) const {
        Wakeup changed;
        const ChangeFeed::Subscription subscription(changes_, id, [&](StoreChange::Kind kind) {
            if (kind != StoreChange::Kind::Progress) changed.ring();
        });
        std::optional<StoredJob> job;
        auto give_up = http::Clock::now() + unclaimable_patience;
        while (true) {
            const bool last_look = closing_.stop_requested() || exchange.client_has_left();
            try {
                job = store_.find(id);
                if (!job || has_ended(*job)) return job;
                if (!job->unclaimable) give_up = http::Clock::now() + unclaimable_patience;
            } catch (const Error&) {
                job.reset();
            }
            if (last_look || http::Clock::now() > give_up) return job;
            changed.wait(std::chrono::seconds(2), closing_);
        }
    }

    Admission& admission_;
    Store& store_;
    ChangeFeed& changes_;
    std::stop_token closing_;
};

}  // namespace

void add_submit_routes(Router& router, Admission& admission, Store& store, ChangeFeed& changes,
                       const std::stop_token& closing) {
    const SubmitRoutes routes(admission, store, changes, closing);
    router.add("POST", "/api/v1/submissions", {"wait"},
               [routes](const RoutedRequest& request) { routes.submit(request, JobKind::Judge); });
    router.add("POST", "/api/v1/explanations", {"wait"},
               [routes](const RoutedRequest& request) { routes.submit(request, JobKind::Explain); });
}

}  // namespace grader
