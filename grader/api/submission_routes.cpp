#include "grader/api/participant_jobs.hpp"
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
    const std::uint64_t most_bytes = request.participant ? max_participant_body_bytes : max_body_bytes;
    const Json body = parse_untrusted_json(request.exchange.read_body(most_bytes), max_submission_values);
    Form form = Form::reading(body);
    Job job{.task = task_of(kind)};
    if (form.has("submission")) {
        const std::string id = require_own_job(request, form.get<std::string>("submission")).summary.id;
        Job stored = request.api.store.request_of(id).value().job;
        job = {kind == JobKind::Run ? "" : stored.problem, std::move(stored.source), false, stored.limits, job.task};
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
    Job asked = read_job(request, kind);
    const Receipt receipt = request.participant ? enqueue_for_participant(request, std::move(asked), key)
                                                : request.api.service.enqueue({std::move(asked)}, key);
    const http::Fields location{{"Location", "/api/v1/submissions/" + receipt.id}};
    const std::optional<StoredJob> job = wait ? await_end(request, receipt.id) : std::nullopt;
    if (job && job->summary.finished_at) return request.reply(document_for(request, *job), 200, location);
    Json json{{"id", receipt.id}, {"status", to_string(job ? job->summary.status : receipt.status)}};
    if (request.participant) json["late"] = request.participant->deadline().days_late(receipt.received_at.value()) > 0;
    if (job && job->unclaimable) json["message"] = unclaimable_message(job->summary);
    request.reply(document_text(json), 202, location);
}

void show_submission(const Request& request) {
    request.reply(document_for(request, require_own_job(request, request.id)));
}

void cancel_submission(const Request& request) {
    request.api.service.cancel(request.id);
    show_submission(request);
}

/// A participant may stop a run, but no submission: that would take back an attempt.
void cancel_run(const Request& request) {
    if (require_own_job(request, request.id).summary.kind != JobKind::Run) throw unknown_submission(request.id);
    cancel_submission(request);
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
    const auto keep = [&](const JobEvent& event) {
        const bool tells_of_tests = event.name == "compile" || event.name == "test" || event.name == "done";
        if (!request.participant || !tells_of_tests) unsent += event_text(event);
    };
    if (request.participant) require_own_job(request, request.id);
    const std::optional<StoredJob> ended = request.api.service.stream(request.id, keep, send_news);
    if (request.participant && ended) {
        for (const JobEvent& event : closing_events_for(request, *ended)) unsent += event_text(event);
        send_news();
    }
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
        {"POST", "/api/v1/submissions", Permission::Participant, queueing(JobKind::Judge), {"wait"}},
        {"POST", "/api/v1/explanations", Permission::Operator, queueing(JobKind::Explain), {"wait"}},
        {"POST", "/api/v1/runs", Permission::Participant, queueing(JobKind::Run), {"wait"}},
        {"GET", "/api/v1/runs/{id}", Permission::Participant, show_submission},
        {"DELETE", "/api/v1/runs/{id}", Permission::Participant, cancel_run},
        {"GET", "/api/v1/submissions/{id}", Permission::Participant, show_submission},
        {"DELETE", "/api/v1/submissions/{id}", Permission::Operator, cancel_submission},
        {"GET", "/api/v1/submissions/{id}/events", Permission::Participant, stream_events},
    };
}

}  // namespace grader
