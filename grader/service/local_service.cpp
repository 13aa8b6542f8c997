#include "grader/service/local_service.hpp"

#include <fmt/core.h>

#include "grader/base/identifiers.hpp"
#include "grader/base/log.hpp"
#include "grader/codec/json.hpp"
#include "grader/judge/digest.hpp"
#include "grader/service/run_job.hpp"

namespace grader {

void keep_result(const std::string& store, Report& report, const Source& source) {
    try {
        // Someone is waiting for the verdict. A file that the user named is left whole, to be moved about.
        Store(store, {.timeout = std::chrono::seconds(5), .checked_bytes = MiB, .leave_log = store.empty()})
            .record(report, source);
    } catch (const std::exception& error) {
        report.warnings.push_back(std::string("the result was not stored: ") + error.what());
        log::warn(report.warnings.back());
    }
}

LocalService::LocalService(LocalSettings settings, std::stop_token stop)
    : settings_(std::move(settings)), stop_(std::move(stop)), catalog_(settings_.problem_folders) {}

Engine& LocalService::engine() {
    const std::lock_guard lock(mutex_);
    return engine_ ? *engine_ : engine_.emplace(settings_.slots, settings_.isolation);
}

/// A default store that cannot be used costs the record of a batch, not its results.
Store& LocalService::store() {
    const std::lock_guard lock(mutex_);
    try {
        return store_ ? *store_ : store_.emplace(settings_.store);
    } catch (const Error& error) {
        if (!settings_.store.empty()) throw;
        log::warn(fmt::format("this batch is not stored, and cannot be resumed: {}", error.what()));
        return store_.emplace(spare_folder_.emplace().path() / "results.db");
    }
}

std::shared_ptr<const Problem> LocalService::load(const std::string& name) {
    if (const std::lock_guard lock(mutex_); found_.contains(name)) return found_[name];
    const LoadOptions options = settings_.load_options();
    return in_scope(Scope::Problem, [&] { return catalog_.load_id_or_path(name, options); });
}

std::string LocalService::find_problem(const std::string& name) {
    const std::shared_ptr<const Problem> problem = load(name);
    const std::lock_guard lock(mutex_);
    found_[problem->id] = problem;
    return problem->id;
}

std::string LocalService::problem_digest(const std::string& id) {
    return digest_of(*load(id), engine().cache(), stop_);
}

OpenedBatch LocalService::open_batch(BatchRequest request) {
    engine();  // If it cannot start, no earlier result is withdrawn.
    OpenedBatch batch = StoredBatches::open_batch(std::move(request));
    const std::lock_guard lock(mutex_);
    batch_problems_.clear();
    failures_.clear();
    for (const std::size_t index : batch.wanted) {
        std::shared_ptr<BatchProblem>& problem = batch_problems_[batch.manifest.entries[index].problem];
        if (!problem) problem = std::make_shared<BatchProblem>();
        ++problem->jobs_left;
    }
    return batch;
}

bool LocalService::prepare_for_batch(const Pending& pending) {
    const Job& job = pending.job;
    std::shared_ptr<BatchProblem> problem;
    if (const std::lock_guard lock(mutex_); !job.batch.empty() && batch_problems_.contains(job.problem))
        problem = batch_problems_[job.problem];
    if (!problem) return true;
    const std::lock_guard lock(problem->mutex);
    try {
        const ProgressListener listener =
            settings_.preparing ? std::bind_front(settings_.preparing, job.problem) : ProgressListener();
        if (!problem->prepared && !problem->failed)
            problem->prepared =
                engine().prepare(pending.problem, listener, pending.cancellation.get_token(), job.limits);
    } catch (const Error&) {
        problem->failed = true;  // Judging the submission says why.
    }
    if (problem->jobs_left <= 1) problem->prepared.reset();
    if (problem->jobs_left > 0) --problem->jobs_left;
    return !problem->failed;
}

std::string LocalService::submit(const Job& job, const Scheduling& scheduling) {
    auto pending =
        std::make_shared<Pending>(Pending{job, job.kind() == JobKind::Run ? nullptr : load(job.problem), scheduling});
    const std::lock_guard lock(mutex_);
    return pending_.emplace(new_id(), std::move(pending)).first->first;
}

void LocalService::cancel(const std::string& id) {
    const std::lock_guard lock(mutex_);
    if (pending_.contains(id)) pending_[id]->cancellation.request_stop();
}

/// A failure to prepare is not cached and may be slow, so a batch meets it once a language and not once a submission.
JobResult LocalService::run_pending(const Pending& pending, const EventListener& listener) {
    const Job& job = pending.job;
    Engine& runner = engine();
    const Language* language = in_scope(Scope::Submission, [&] { return &runner.languages().language_of(job.source); });
    const bool unprepared = !prepare_for_batch(pending);
    const std::pair key(job.problem, language->id);
    if (const std::lock_guard lock(mutex_); failures_.contains(key)) {
        Report report = failures_[key];
        report.submission = {job.source.name, report.submission.language, digest_of(job.source)};
        return {report};
    }
    JobResult result =
        run_job(runner, pending.problem, job, pending.scheduling, listener, pending.cancellation.get_token());
    const std::lock_guard lock(mutex_);
    if (unprepared && result.report.verdict == Verdict::JE && result.report.problem.digest.empty()) {
        failures_.emplace(key, result.report);
    }
    return result;
}

JobResult LocalService::follow(const std::string& id, const EventListener& listener) try {
    const std::shared_ptr<Pending> pending = [&] {
        const std::lock_guard lock(mutex_);
        return pending_.at(id);
    }();
    const std::shared_ptr<void> forget(nullptr, [&](void*) {
        const std::lock_guard lock(mutex_);
        pending_.erase(id);
    });
    const std::stop_callback forward(stop_, [&] { pending->cancellation.request_stop(); });
    throw_if_stopped(pending->cancellation.get_token());

    const Job& job = pending->job;
    JobResult result = run_pending(*pending, listener);
    result.report.id = id;
    if (job.kind() == JobKind::Run) return result;
    label(result.report, job.batch, job.participant, job.path);
    // An explanation repeats a judgement, which is not to be listed twice.
    if (job.kind() == JobKind::Explain) {
        result.explanation = with_report(result.explanation, report_to_text(result.report));
        return result;
    }
    if (job.batch.empty()) {
        keep_result(settings_.store, result.report, job.source);
    } else {
        store().record(result.report, job.source);
    }
    return result;
} catch (const Interrupted&) {
    throw_if_stopped(stop_);
    return stored_result("", "");
}

}  // namespace grader
