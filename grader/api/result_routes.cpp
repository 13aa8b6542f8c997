#include <nlohmann/json.hpp>

#include "grader/api/participant_jobs.hpp"
#include "grader/api/routes.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/export_results.hpp"
#include "grader/codec/base64.hpp"
#include "grader/queue/job_documents.hpp"

namespace grader {
namespace {

std::vector<std::string> filter_names_and(std::vector<std::string> others) {
    others.insert(others.begin(), JobFilter::names.begin(), JobFilter::names.end());
    return others;
}

/// Explain jobs repeat a judgement, so they are left out unless asked for.
JobFilter filter_of(const Request& request) {
    if (request.participant) return own_jobs_filter(request);
    JobFilter filter{.kind = JobKind::Judge};
    for (const auto& [name, value] : request.exchange.query()) {
        if (std::ranges::count(JobFilter::names, name) > 0 && !value.empty()) filter.add(name, value);
    }
    return request.api.store.with_full_ids(std::move(filter));
}

Json counts_json(Store& store, JobFilter filter) {
    filter.statuses.clear();
    const JobCounts counts = store.count(filter);
    return {
        {"queued", counts.queued}, {"running", counts.running}, {"done", counts.done}, {"cancelled", counts.cancelled}};
}

/// The store's cursor counts everyone's jobs, so a participant's counts only their own rows.
JobPage page_of(const Request& request, const JobFilter& filter) {
    const std::size_t limit = request.number("limit", 50, 1, 1000);
    if (!request.participant) return request.api.store.list(filter, request.parameter("cursor"), limit);
    const std::size_t skipped = request.number("cursor", 0, 0, 1'000'000);
    JobPage page = request.api.store.list(filter, "", skipped + limit);
    page.jobs.erase(page.jobs.begin(),
                    page.jobs.begin() + static_cast<std::ptrdiff_t>(std::min(skipped, page.jobs.size())));
    if (!page.next.empty()) page.next = std::to_string(skipped + limit);
    return page;
}

void list_submissions(const Request& request) {
    const JobFilter filter = filter_of(request);
    const JobPage page = page_of(request, filter);
    Json rows = Json::array();
    for (const JobSummary& job : page.jobs) rows.push_back(summary_for(request, job));
    Json json{{"submissions", std::move(rows)}, {"next_cursor", text_or_null(page.next)}};
    if (request.flag("counts")) json["counts"] = counts_json(request.api.store, filter);
    request.reply(document_text(json));
}

/// An explain job is not tied to a submission, so it is known by having the same problem, source and limits.
void find_explanation(const Request& request) {
    Store& store = request.api.store;
    const JobSummary judged = require_job(store, request.id).summary;
    const auto limits_of = [&](const std::string& id) {
        return store.request_of(id).value_or(JobRequest()).job.limits;
    };
    const JobFilter filter{.problems = {judged.problem.id},
                           .statuses = {JobStatus::Queued, JobStatus::Running, JobStatus::Done},
                           .kind = JobKind::Explain,
                           .source_digest = judged.submission.digest,
                           .since = judged.submitted_at};
    const LimitOverrides limits = limits_of(judged.id);
    const std::vector<JobSummary> jobs = store.list(filter, "", 50).jobs;
    const auto found = std::ranges::find_if(jobs, [&](const JobSummary& job) {
        const bool same_language = !job.verdict || job.submission.language == judged.submission.language;
        return job.verdict != Verdict::JE && same_language && limits_of(job.id) == limits;
    });
    request.reply(document_text({{"id", found == jobs.end() ? Json() : Json(found->id)}}));
}

void show_source(const Request& request) {
    const Report::SubmissionInfo info = require_own_job(request, request.id).summary.submission;
    const Source source = request.api.store.request_of(request.id).value_or(JobRequest()).job.source;
    Json files = Json::array();
    for (const auto& [path, content] : source.files) {
        const Json text = is_native_executable(content) ? Json() : Json(decode_text(content, source.encoding));
        files.push_back({{"path", path}, {"base64", to_base64(content)}, {"text", text}});
    }
    request.reply(document_text({{"name", info.name}, {"language", info.language}, {"files", std::move(files)}}));
}

void send_export(const Request& request) {
    const std::string name = request.parameter("format", "json");
    const std::optional<OutputFormat> format = parse_output_format(name);
    if (!format)
        throw InputError("bad_parameter", "format must be json, jsonl, csv, html or junit, not " + quote(name));
    const JobFilter filter = filter_of(request);
    const http::Response head{.content_type = std::string(media_type_of(*format)),
                              .headers = as_attachment("results" + std::string(extension_of(*format)))};
    request.reply_in_pieces(head,
                            [&](const TextSink& sink) { export_results(request.api.store, filter, *format, sink); });
}

}  // namespace

std::vector<Route> result_routes() {
    return {
        {"GET", "/api/v1/submissions", Permission::Participant, list_submissions,
         filter_names_and({"cursor", "limit", "counts"})},
        {"GET", "/api/v1/submissions/{id}/source", Permission::Participant, show_source},
        {"GET", "/api/v1/submissions/{id}/explanation", Permission::Operator, find_explanation},
        {"GET", "/api/v1/export", Permission::Operator, send_export, filter_names_and({"format"})},
    };
}

}  // namespace grader
