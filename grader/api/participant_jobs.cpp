#include "grader/api/participant_jobs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/api/routes.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/form.hpp"
#include "grader/judge/judgement.hpp"
#include "grader/model/audience.hpp"
#include "grader/queue/job_documents.hpp"

namespace grader {
namespace {

/// A run holds a slot for all its tests.
constexpr std::size_t max_participant_run_tests = 4;

void refuse_if(bool condition, std::string_view what) {
    if (condition) throw http::Refusal(403, "forbidden", fmt::format("a participant cannot {}", what));
}

void check_participant_job(const Job& job, const ParticipantAccess& access) {
    refuse_if(job.limits != LimitOverrides(), "set limits");
    refuse_if(job.all && !access.assignment->description().partial, "have every test run");
    refuse_if(!job.participant.empty() && job.participant != access.person.name, "submit under another name");
    refuse_if(!job.batch.empty() && job.batch != access.assignment->id, "submit to another assignment");
    if (const auto* run = std::get_if<RunTask>(&job.task)) {
        refuse_if(!run->compiler_options.empty(), "set compiler options");
        refuse_if(run->tests.size() > max_participant_run_tests,
                  fmt::format("run more than {} inputs at once", max_participant_run_tests));
    }
}

/// A job that is sure to end as JE would leave its sender's grade open, and them without a verdict.
void check_participant_language(const Api& api, const Source& source) {
    const Language& language =
        in_scope(Scope::Submission, [&]() -> const Language& { return admitted_language(api.languages, {}, source); });
    refuse_if(language.ready_made, "hand in an executable; send its source");
    if (api.engine == nullptr || api.store.networked() || api.engine->compiler().status_of(language, api.closing).works)
        return;
    throw InputError("language_unavailable", "this judge cannot run " + language.name + "; choose another language",
                     Scope::Submission);
}

Json live_report_json(const StoredJob& job) {
    Report report = as_seen_by(report_from_text(job.report), Audience::LiveParticipant);
    report.judged_at = utc_timestamp(job.summary.received_at.value_or(job.summary.submitted_at));
    Json json = report;
    json["cpu_ms"] = json["memory_kib"] = nullptr;
    for (std::size_t i = 0; i < report.tests.size(); ++i) {
        Json& test = json["tests"][i];
        if (report.tests[i].memory == 0) test["cpu_ms"] = test["wall_ms"] = test["memory_kib"] = nullptr;
    }
    return json;
}

}  // namespace

StoredJob require_own_job(const Request& request, const std::string& id) {
    StoredJob job = require_job(request.api.store, id);
    if (request.participant && !request.participant->owns(job.summary)) throw unknown_submission(id);
    return job;
}

JobFilter own_jobs_filter(const Request& request) {
    const ParticipantAccess& access = request.participant.value();
    JobFilter filter{.participants = {access.person.name},
                     .kind = JobKind::Judge,
                     .batch = access.assignment->id,
                     .current_only = true};
    for (const auto& [name, value] : request.exchange.query()) {
        if (value.empty() || std::ranges::count(JobFilter::names, name) == 0) continue;
        refuse_if(name != "problem", "filter by " + name);
        filter.problems.push_back(access.require_problem(value));
    }
    return filter;
}

Receipt enqueue_for_participant(const Request& request, Job job, const std::string& idempotency_key) {
    const Instant received = current_time();
    const ParticipantAccess& access = request.participant.value();
    const OnlineAssignment& assignment = *access.assignment;
    // People's keys must not meet, and the repeat of a request that was in time is no late one.
    const std::string key =
        idempotency_key.empty()
            ? ""
            : Hasher("participant's key 1").add(assignment.id, access.person.name).add("key", idempotency_key).hex();
    if (!key.empty() && access.deadline().closed_at(received)) {
        if (std::optional<Receipt> first = request.api.store.find_receipt(key)) return *first;
    }
    access.require_opened();
    access.require_not_closed(received);
    check_participant_job(job, access);
    check_participant_language(request.api, job.source);
    if (job.kind() == JobKind::Judge || !job.problem.empty()) job.problem = access.require_problem(job.problem);

    job.all = assignment.description().partial;
    job.batch = assignment.id;
    job.participant = access.person.name;
    job.path = new_id() + "/" + shorten(job.source.name, 200);
    return request.api.service.enqueue({.job = std::move(job), .received_at = received, .from_participant = true}, key);
}

Gradebook own_gradebook(const Request& request, std::span<const OnlineAttempt> attempts) {
    const ParticipantAccess& access = request.participant.value();
    BatchManifest own = access.assignment->manifest;
    own.assignment.value().participants = {access.person};
    return quick_gradebook(request.api.store, std::move(own), attempts);
}

Json summary_for(const Request& request, const JobSummary& job) {
    Json json = summary_json(job);
    if (!request.participant) return json;
    const Instant received = job.received_at.value_or(job.submitted_at);
    json["submitted_at"] = utc_timestamp(received);
    if (job.finished_at) json["finished_at"] = utc_timestamp(received);
    json["worker"] = json["cpu_ms"] = json["memory_kib"] = nullptr;
    if (job.verdict) json["score"] = coarse_score(job.score);
    json["days_late"] = request.participant->deadline().days_late(received);
    json["late"] = json["days_late"] != 0;
    return json;
}

std::string document_for(const Request& request, const StoredJob& job) {
    if (!request.participant) return submission_document(job);
    Json json = summary_for(request, job.summary);
    if (job.unclaimable) json["message"] = unclaimable_message(job.summary);
    if (job.summary.kind == JobKind::Judge && job.summary.verdict) {
        const Gradebook book = own_gradebook(request, std::vector<OnlineAttempt>{{job.summary}});
        const Assignment::Problem* problem = book.manifest.assignment.value().problem(job.summary.problem.id);
        book.for_each_attempt([&](const Gradebook::Attempt& attempt, bool /*counted*/) {
            if (attempt.grade && problem != nullptr)
                json["worth"] = {{"earned", coarse_score(*attempt.grade)}, {"points", problem->points}};
        });
    }
    json["report"] = job.report.empty() ? Json() : live_report_json(job);
    if (job.summary.kind == JobKind::Run) {
        Json& run = json["run"] = job.report.empty() ? Json() : Json::parse(run_text_of(job));
        // As in a report, these would tell that someone else has sent the same source.
        if (run.is_object() && run["compile"].is_object()) run["compile"].update({{"cached", false}, {"wall_ms", 0}});
    }
    return document_text(json);
}

std::vector<JobEvent> closing_events_for(const Request& request, const StoredJob& job) {
    std::vector<JobEvent> events;
    Json report = job.report.empty() ? Json() : live_report_json(job);
    if (!report.is_null()) events.push_back({"compile", json_text(report["compile"])});
    Json& tests = report["tests"];
    for (std::size_t i = 0; i < tests.size(); ++i) {
        tests[i].update({{"number", i + 1}, {"total", tests.size()}});
        if (tests[i]["verdict"] != to_string(Verdict::Skipped)) events.push_back({"test", json_text(tests[i])});
    }
    events.push_back({"done", document_for(request, job)});
    return events;
}

}  // namespace grader
