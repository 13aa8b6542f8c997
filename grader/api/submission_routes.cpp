#include "grader/api/routes.hpp"
#include "grader/codec/events.hpp"
#include "grader/codec/form.hpp"
#include "grader/queue/job_documents.hpp"

namespace grader {
namespace {

constexpr std::size_t max_submission_values = 10'000;

/// For how long ?wait=true waits for a worker that can run the job.
constexpr auto unclaimable_timeout = std::chrono::seconds(30);

/// Keeps proxies and clients from taking a quiet stream for a dead one.
constexpr auto keep_alive_pause = std::chrono::seconds(10);

/// A request may name a stored submission, and so take its problem, source and limits.
Job read_job(const Request& request, JobKind kind) {
    const Json body = parse_untrusted_json(request.exchange.read_body(max_body_bytes), max_submission_values);
    Form form = Form::reading(body);
    Job job{.task = task_of(kind)};
    if (form.has("submission")) {
        Store& store = request.api.store;
        Job stored = store.request_of(require_job(store, form.get<std::string>("submission")).summary.id).value().job;
        job = {stored.problem, std::move(stored.source), false, stored.limits, job.task};
        describe_options(form, job);
        describe_labels(form, job);
    } else {
        describe(form, job);
    }
    form.refuse_others();
    return job;
}

void submit(const Request& request, JobKind kind) {
    const bool wait = request.flag("wait");
    const std::string key = request.exchange.request().header("Idempotency-Key").value_or("");
    const Receipt receipt = request.api.service.enqueue({read_job(request, kind)}, key);
    const http::Fields location{{"Location", "/api/v1/submissions/" + receipt.id}};
    const std::optional<StoredJob> job = wait ? await_end(request, receipt.id) : std::nullopt;
    if (job && job->summary.finished_at) return request.reply(submission_document(*job), 200, location);
    Json json{{"id", receipt.id}, {"status", to_string(job ? job->summary.status : receipt.status)}};
    if (job && job->unclaimable) json["message"] = unclaimable_message(job->summary);
    request.reply(document_text(json), 202, location);
}

void show_submission(const Request& request) {
    request.reply(submission_document(require_job(request.api.store, request.id)));
}

void cancel_submission(const Request& request) {
    request.api.service.cancel(request.id);
    show_submission(request);
}

void stream_events(const Request& request) {
    http::Exchange& exchange = request.exchange;
    std::string unsent;
    auto last_sent = http::Clock::now();
    const auto send_news = [&] {
        if (exchange.status() == 0) {
            exchange.begin_stream({.content_type = "text/event-stream", .headers = {{"X-Accel-Buffering", "no"}}});
        }
        if (!unsent.empty() || http::Clock::now() - last_sent >= keep_alive_pause) {
            exchange.send(unsent.empty() ? ":\n\n" : std::exchange(unsent, ""));
            last_sent = http::Clock::now();
        }
        return exchange.request().method != "HEAD" && !exchange.client_has_left();
    };
    const auto keep = [&](const JobEvent& event) { unsent += event_text(event); };
    request.api.service.stream(request.id, keep, send_news);
    exchange.end_stream();
}

}  // namespace

std::optional<StoredJob> await_end(const Request& request, const std::string& id) {
    std::optional<StoredJob> job;
    auto give_up = http::Clock::now() + unclaimable_timeout;
    const auto look = [&] {
        try {
            job = request.api.store.find(id);
            if (!job || job->summary.finished_at) return true;
            if (!job->unclaimable) give_up = http::Clock::now() + unclaimable_timeout;
        } catch (const Error&) {
            job.reset();
        }
        return request.exchange.client_has_left() || http::Clock::now() > give_up;
    };
    request.api.service.watch(id, false, look);
    return job;
}

std::vector<Route> submission_routes() {
    const auto queueing = [](JobKind kind) { return [kind](const Request& request) { submit(request, kind); }; };
    return {
        {"POST", "/api/v1/submissions", Permission::Operator, queueing(JobKind::Judge), {"wait"}},
        {"POST", "/api/v1/explanations", Permission::Operator, queueing(JobKind::Explain), {"wait"}},
        {"POST", "/api/v1/runs", Permission::Operator, queueing(JobKind::Run), {"wait"}},
        {"GET", "/api/v1/runs/{id}", Permission::Operator, show_submission},
        {"GET", "/api/v1/submissions/{id}", Permission::Operator, show_submission},
        {"DELETE", "/api/v1/submissions/{id}", Permission::Operator, cancel_submission},
        {"GET", "/api/v1/submissions/{id}/events", Permission::Operator, stream_events},
    };
}

}  // namespace grader
