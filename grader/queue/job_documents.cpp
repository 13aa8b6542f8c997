#include "grader/queue/job_documents.hpp"

#include <nlohmann/json.hpp>

#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/events.hpp"
#include "grader/codec/run.hpp"

namespace grader {

InputError unknown_submission(const std::string& id) {
    return {"unknown_submission", "there is no submission " + quote(id)};
}

StoredJob require_job(Store& store, const std::string& id) {
    std::optional<StoredJob> job = id.find('\0') == std::string::npos ? store.find(id) : std::nullopt;
    if (!job) throw unknown_submission(id);
    return std::move(*job);
}

Json summary_json(const JobSummary& job) {
    const auto once_done = [&](const Json& value) { return job.verdict ? value : Json(); };
    return {{"id", job.id},
            {"status", to_string(job.status)},
            {"kind", to_string(job.kind)},
            {"problem", job.problem.id},
            {"name", job.submission.name},
            {"language", job.submission.language},
            {"batch", text_or_null(job.batch)},
            {"participant", text_or_null(job.participant)},
            {"path", text_or_null(job.path)},
            {"submitted_at", utc_timestamp(job.submitted_at)},
            {"received_at", job.received_at ? Json(format_iso_time(*job.received_at)) : Json()},
            {"finished_at", job.finished_at ? Json(utc_timestamp(*job.finished_at)) : Json()},
            {"attempt", job.attempt},
            {"worker", text_or_null(job.worker)},
            {"verdict", job.verdict ? Json(to_string(*job.verdict)) : Json()},
            {"score", once_done(job.score)},
            {"max_score", job.max_score ? once_done(*job.max_score) : Json()},
            {"passed", once_done(job.passed)},
            {"total", once_done(job.total)},
            {"cpu_ms", once_done(in_milliseconds(job.cpu))},
            {"memory_kib", once_done(job.memory / KiB)}};
}

std::string run_text_of(const StoredJob& job) {
    if (job.summary.kind != JobKind::Run || job.report.empty() || !job.run.empty()) return job.run;
    return run_to_text({.verdict = Verdict::JE, .message = report_from_text(job.report).message});
}

std::string submission_document(const StoredJob& job) {
    Json json = summary_json(job.summary);
    if (job.unclaimable) json["message"] = unclaimable_message(job.summary);
    const std::string text = with_member(document_text(json), "report", job.report);
    if (job.summary.kind == JobKind::Run) return with_member(text, "run", run_text_of(job));
    if (job.summary.kind != JobKind::Explain) return text;
    return with_member(text, "explanation", with_report(job.explanation, job.report));
}

std::string unclaimable_message(const JobSummary& job) {
    return "no worker can run " + job.submission.language + " now; the submission waits for one that can";
}

void EventCursor::start_over_for(std::int64_t attempt) {
    if (std::exchange(attempt_, attempt) == attempt) return;
    seen_ = 0;
    told_.clear();
}

void EventCursor::tell_once(const JobEvent& event) {
    const std::size_t step = event.name == "test" ? Json::parse(event.data).at("number").get<std::size_t>() : 0;
    if ((step == 0 && event.name != "compile") || told_.insert(step).second) listener_(event);
}

std::optional<StoredJob> EventCursor::advance(Store& store) {
    const std::optional<JobProgress> progress = store.progress(id_, attempt_, seen_);
    if (progress && (progress->status == JobStatus::Queued || progress->status == JobStatus::Running)) {
        Json status{{"status", to_string(progress->status)}, {"attempt", progress->attempt}};
        if (progress->unclaimable) status["message"] = unclaimable_message(require_job(store, id_).summary);
        start_over_for(progress->attempt);
        if (const std::string now = json_text(status); now != status_) listener_({"status", status_ = now});
        for (const JobEvent& event : progress->events) tell_once(event);
        seen_ += progress->events.size();
        return std::nullopt;
    }
    // The store drops a finished job's events, so the steps that are still owed come from its report.
    StoredJob job = require_job(store, id_);
    if (!job.report.empty()) {
        start_over_for(job.summary.attempt);
        const Report report = report_from_text(job.report);
        tell_once(event_of({.kind = Progress::Kind::Compiled, .compile = report.compile ? &*report.compile : nullptr}));
        for (std::size_t i = 0; i < report.tests.size(); ++i) {
            if (report.tests[i].verdict == Verdict::Skipped || told_.contains(i + 1)) continue;
            listener_(event_of({Progress::Kind::Tested, i + 1, report.tests.size(), nullptr, &report.tests[i]}));
        }
    }
    listener_({"done", submission_document(job)});
    return job;
}

}  // namespace grader
