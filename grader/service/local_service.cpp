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
    std::map<std::string, std::shared_ptr<const PreparedProblem>> prepared;
    for (const std::size_t index : batch.wanted) {
        const std::string& id = batch.manifest.entries[index].problem;
        if (!prepared.emplace(id, nullptr).second) continue;
        try {
            prepared[id] = engine().prepare(load(id), settings_.preparing, stop_, batch.manifest.settings.limits);
        } catch (const Error&) {
            // Judging one of its submissions says the same.
        }
    }
    const std::lock_guard lock(mutex_);
    prepared_ = std::move(prepared);
    failures_.clear();
    return batch;
}

std::string LocalService::submit(const Job& job, const Scheduling& scheduling) {
    auto pending = std::make_shared<Pending>(Pending{job, load(job.problem), scheduling});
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
    const std::pair key(job.problem, language->id);
    if (const std::lock_guard lock(mutex_); failures_.contains(key)) {
        Report report = failures_[key];
        report.submission = {job.source.name, report.submission.language, digest_of(job.source)};
        return {report};
    }
    JobResult result =
        run_job(runner, pending.problem, job, pending.scheduling, listener, pending.cancellation.get_token());
    const std::lock_guard lock(mutex_);
    const bool unprepared = prepared_.contains(job.problem) && !prepared_[job.problem];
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
    label(result.report, job.batch, job.participant, job.path);
    // An explanation repeats a judgement, which is not to be listed twice.
    if (job.kind() == JobKind::Explain) return result;
    if (job.batch.empty()) {
        keep_result(settings_.store, result.report, job.source);
    } else {
        store().record(result.report, job.source);
    }
    if (!result.explanation.empty())
        result.explanation = with_report(result.explanation, report_to_text(result.report));
    return result;
} catch (const Interrupted&) {
    throw_if_stopped(stop_);
    return stored_result("", "");
}

}  // namespace grader
