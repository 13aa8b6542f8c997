#include "grader/queue/admission.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/host.hpp"
#include "grader/base/text.hpp"
#include "grader/judge/digest.hpp"
#include "grader/judge/judgement.hpp"

namespace grader {
namespace {

/// Below that of a single submission, which therefore never waits behind a batch.
constexpr int batch_priority = -1;

void check_label(std::string_view field, const std::string& value) {
    if (value.size() > max_label_bytes || value.find('\0') != std::string::npos || !is_utf8(value)) {
        throw InputError("bad_field", fmt::format("'{}' must be text of at most {} bytes", field, max_label_bytes));
    }
}

}  // namespace

Admission::Admission(Store& store, const Catalog& catalog, const Languages& languages, const DaemonSettings& settings,
                     std::stop_token draining)
    : store_(store),
      catalog_(catalog),
      languages_(languages),
      max_queued_(settings.max_queued),
      caps_(settings.caps),
      encoding_(settings.encoding),
      draining_(std::move(draining)) {
    if (store.networked()) return;
    for (const fs::path& folder : settings.problem_folders) problem_folders_.push_back(fs::absolute(folder));
    const std::string configured = environment_value("GRADER_PROBLEMS");
    for (const std::string_view folder : split(configured, ':')) {
        if (!folder.empty()) problem_folders_.push_back(fs::absolute(folder));
    }
}

std::shared_ptr<const Problem> Admission::load(const std::string& id) const {
    check_label("problem", id);
    try {
        return catalog_.load(id);
    } catch (const InputError& error) {
        if (error.code() == "unknown_problem") throw;
        throw Error("bad_problem", fmt::format("problem {} cannot be read: {}", id, error.what()));
    }
}

Admission::Target Admission::target(const std::string& id) {
    Target target{load(id)};
    if (store_.networked()) target.bundle.emplace(*target.problem, cache_, draining_);
    return target;
}

std::string Admission::digest(const std::string& id) {
    return digest_of(*load(id), cache_, draining_);
}

Receipt Admission::admit(const Target& target, Submission submission, JobKind kind, JobOptions options,
                         std::string_view idempotency_key) {
    throw_if_stopped(draining_);
    check_label("name", submission.source.name);
    check_label("entry_point", submission.source.entry_point);
    check_label("batch", submission.batch);
    check_label("participant", submission.participant);
    check_label("path", submission.path);
    check_label("Idempotency-Key", std::string(idempotency_key));
    if (submission.source.encoding.empty()) submission.source.encoding = encoding_;
    const Problem& problem = *target.problem;
    const Language& language = admitted_language(languages_, problem, submission.source);
    options.all = submission.all;
    options.limits = submission.limits;
    options.problem_folders = problem_folders_;
    const JobRequest job{.kind = kind,
                         .problem = problem.id,
                         .bundle = target.bundle ? target.bundle->key() : "",
                         .source = std::move(submission.source),
                         .language = language.id,
                         .options = job_options_text(options),
                         .priority = submission.batch.empty() ? 0 : batch_priority,
                         .batch = submission.batch,
                         .participant = submission.participant,
                         .path = submission.path};
    try {
        return store_.enqueue(job, idempotency_key, max_queued_);
    } catch (const Error& error) {
        if (error.code() != "bundle_missing") throw;
    }
    {
        const std::lock_guard one_at_a_time(publishing_);
        if (!store_.has_bundle(job.bundle)) target.bundle->publish(store_);
    }
    return store_.enqueue(job, idempotency_key, max_queued_);
}

void Admission::require_room(std::size_t jobs) {
    if (jobs > max_queued_) {
        throw InputError(
            "too_large",
            fmt::format("{} submissions are more than this daemon's queue holds, which is {}; send them in parts", jobs,
                        max_queued_));
    }
    if (store_.queue_status().queued + jobs > max_queued_) {
        throw QueueFull(fmt::format("the queue has no room for {} more submissions now", jobs));
    }
}

}  // namespace grader
