#include "grader/api/job_documents.hpp"

#include <nlohmann/json.hpp>

#include "grader/api/router.hpp"
#include "grader/base/identifiers.hpp"

namespace grader {
namespace {

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

/// The stored explanation holds the report as it was before the store gave it the job's id and worker.
std::string explanation_of(const StoredJob& job) {
    if (job.explanation.empty()) return "";
    Json explanation = Json::parse(job.explanation);
    explanation["report"] = Json::parse(job.report);
    return json_text(explanation);
}

void add_summary(Json& json, const JobSummary& job) {
    const auto once_done = [&](const Json& value) { return job.verdict ? value : Json(); };
    json["id"] = job.id;
    json["status"] = to_string(job.status);
    json["kind"] = to_string(job.kind);
    json["problem"] = job.problem.id;
    json["name"] = job.submission.name;
    json["language"] = job.submission.language;
    json["batch"] = text_or_null(job.batch);
    json["participant"] = text_or_null(job.participant);
    json["path"] = text_or_null(job.path);
    json["submitted_at"] = utc_timestamp(job.submitted_at);
    json["finished_at"] = job.finished_at ? Json(utc_timestamp(*job.finished_at)) : Json();
    json["attempt"] = job.attempt;
    json["worker"] = text_or_null(job.worker);
    json["verdict"] = job.verdict ? Json(to_string(*job.verdict)) : Json();
    json["score"] = once_done(job.score);
    json["max_score"] = job.max_score ? once_done(*job.max_score) : Json();
    json["passed"] = once_done(job.passed);
    json["total"] = once_done(job.total);
    json["cpu_ms"] = once_done(static_cast<double>(job.cpu.count()) / 1000);
    json["memory_kib"] = once_done(job.memory / KiB);
}

}  // namespace

Json summary_json(const JobSummary& job) {
    Json json;
    add_summary(json, job);
    return json;
}

std::string submission_document(const StoredJob& job) {
    Json json = new_document();
    add_summary(json, job.summary);
    if (job.unclaimable) json["message"] = unclaimable_message(job.summary);
    const std::string text = with_member(json_text(json), "report", job.report);
    return job.summary.kind == JobKind::Explain ? with_member(text, "explanation", explanation_of(job)) : text;
}

std::string unclaimable_message(const JobSummary& job) {
    return "no worker can run " + job.submission.language + " now; the submission waits for one that can";
}

}  // namespace grader
