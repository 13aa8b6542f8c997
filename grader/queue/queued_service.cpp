#include "grader/queue/queued_service.hpp"

#include <fmt/core.h>

#include "grader/base/host.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/layout.hpp"
#include "grader/http/url.hpp"
#include "grader/judge/digest.hpp"
#include "grader/judge/judgement.hpp"
#include "grader/queue/job_documents.hpp"
#include "grader/queue/problem_bundle.hpp"
#include "grader/queue/wakeup.hpp"

namespace grader {
namespace {

/// Workers on this machine read a problem's own folder, so its bundle is only a spare, and not worth more room.
constexpr std::uint64_t max_spare_bundle_bytes = 16 * MiB;

void check_label(std::string_view field, const std::string& value) {
    if (value.size() > max_label_bytes || value.find('\0') != std::string::npos || !is_utf8(value)) {
        throw InputError("bad_field", fmt::format("'{}' must be text of at most {} bytes", field, max_label_bytes));
    }
}

void check_caps(const LimitOverrides& asked, const Limits& caps) {
    const auto require = [](bool holds, std::string_view field, auto most) {
        if (!holds)
            throw InputError("bad_field", fmt::format("'limits.{}' must be a number from 1 to {}", field, most));
    };
    require(asked.cpu <= caps.cpu, "cpu_ms", in_milliseconds(caps.cpu));
    require(asked.memory <= caps.memory, "memory_kib", caps.memory / KiB);
    require(asked.output <= caps.output, "output_kib", caps.output / KiB);
}

/// The id of the job's language.
std::string check_submission(const Job& job, const Problem& problem, const Languages& languages) {
    check_label("name", job.source.name);
    check_label("entry_point", job.source.entry_point);
    check_label("participant", job.participant);
    check_label("path", job.path);
    const Language& language = admitted_language(languages, problem, job.source);
    // This refuses a folder with no clear main file. A problem's own files may supply one, which only a worker sees.
    if (job.source.files.size() > 1 && problem.included_files.empty()) lay_out(job.source, language);
    return language.id;
}

void check_words(std::string_view field, const Words& words) {
    const std::string all = join(words, " ");
    if (all.size() <= max_run_word_bytes && all.find('\0') == std::string::npos) return;
    throw InputError("bad_field",
                     fmt::format("'{}' must be text of at most {} bytes in all", field, max_run_word_bytes));
}

/// The id of the language that a worker needs for it.
std::string check_run(const Job& job, const Languages& languages) {
    const auto& task = std::get<RunTask>(job.task);
    if (task.tests.empty()) throw InputError("bad_field", "'tests' must have a test; {} is one with no input");
    std::size_t bytes = 0;
    for (const InlineTest& test : task.tests) bytes += test.input.size() + (test.expected ? test.expected->size() : 0);
    if (task.tests.size() > max_run_tests || bytes > max_run_data_bytes) {
        throw InputError("run_too_large", fmt::format("a run takes at most {} tests, of {} in all", max_run_tests,
                                                      format_size(max_run_data_bytes)));
    }
    check_words("args", task.args);
    check_words("compiler_options", task.compiler_options);
    if (task.judge0 && task.judge0->scripted) {
        check_source(job.source);
        return "bash";
    }
    const Language& language = languages.by_id(check_submission(job, {}, languages));
    if (language.ready_made) lay_out(job.source, language);
    if (!task.compiler_options.empty() && !uses_placeholder(language.compile, "{flags}")) {
        throw InputError("not_compiled", "compiler options are only for compiled languages, not " + language.name);
    }
    return language.id;
}

std::uint64_t data_bytes_of(const Problem& problem) {
    std::uint64_t bytes = 0;
    for (const TestCase& test : problem.tests) {
        for (const fs::path& file : {test.input, test.answer}) bytes += file.empty() ? 0 : fs::file_size(file);
    }
    return bytes;
}

}  // namespace

QueuedService::QueuedService(Store& store, const Catalog& catalog, const Languages& languages,
                             const DaemonSettings& settings, std::stop_token draining, std::stop_token closing)
    : store_(store),
      catalog_(catalog),
      languages_(languages),
      settings_(settings),
      draining_(std::move(draining)),
      closing_(std::move(closing)) {
    const auto add = [&](const fs::path& folder) {
        if (!folder.empty()) problem_folders_.push_back(http::percent_encode(fs::absolute(folder).native()));
    };
    std::ranges::for_each(settings.problem_folders, add);
    const std::string configured = environment_value("GRADER_PROBLEMS");
    std::ranges::for_each(split(configured, ':'), add);
}

std::shared_ptr<const Problem> QueuedService::load(const std::string& id) const {
    check_label("problem", id);
    try {
        return in_scope(Scope::Problem, [&] { return catalog_.load(id); });
    } catch (const InputError& error) {
        if (error.code() == "unknown_problem") throw;
        throw InputError("bad_problem", skip_reason(id, Scope::Problem, error.what()), Scope::Problem);
    }
}

std::string QueuedService::problem_digest(const std::string& id) {
    return digest_of(*load(id), cache_, draining_);
}

OpenedBatch QueuedService::open_batch(BatchRequest request) {
    check_label("key", request.key);
    check_caps(request.manifest.settings.limits, settings_.caps);
    return StoredBatches::open_batch(std::move(request));
}

ProblemVersion QueuedService::version_of(const Problem& problem) try {
    if (store_.networked()) return {.bundle = ProblemBundle(problem, cache_, draining_).key()};
    const std::string digest = digest_of(problem, cache_, draining_);
    const std::lock_guard lock(versions_mutex_);
    ProblemVersion& latest = versions_[problem.id];
    if (latest.digest != digest) {
        const bool small = data_bytes_of(problem) <= max_spare_bundle_bytes;
        latest = {digest, small ? ProblemBundle(problem, cache_, draining_).key() : "", problem_folders_};
    }
    return latest;
} catch (const std::runtime_error& error) {
    // A worker on this machine meets the same fault, and reports it as judging in process does.
    if (!store_.networked()) return {.folders = problem_folders_};
    throw InputError("bad_problem", skip_reason(problem.id, Scope::Problem, error.what()), Scope::Problem);
}

std::optional<Duration> QueuedService::derived_time_limit(const Problem& problem) {
    if (!problem.derived_time_limit) return std::nullopt;
    const std::optional<DerivedLimit> limit = store_.find_time_limit(digest_of(problem, cache_, draining_));
    return limit ? std::optional(limit->cpu) : std::nullopt;
}

/// A time limit that has yet to be derived from the problem's solutions is the default one.
void QueuedService::take_limits_from_problem(Job& run, const std::string& family) {
    const std::shared_ptr<const Problem> problem = load(std::exchange(run.problem, ""));
    if (!run.limits.cpu) run.limits.cpu = derived_time_limit(*problem);
    const Limits limits = PreparedProblem{.problem = problem, .limits = problem->limits}.limits_for(family, run.limits);
    run.limits = {limits.cpu, limits.memory, limits.output};
}

Receipt QueuedService::enqueue(JobRequest request, const std::string& idempotency_key) {
    Job& job = request.job;
    throw_if_stopped(draining_);
    check_label("batch", job.batch);
    check_label("Idempotency-Key", idempotency_key);
    check_caps(job.limits, settings_.caps);
    if (job.source.encoding.empty()) job.source.encoding = settings_.encoding;
    if (job.kind() == JobKind::Run) {
        request.language = in_scope(Scope::Submission, [&] { return check_run(job, languages_); });
        if (!job.problem.empty()) take_limits_from_problem(job, languages_.by_id(request.language).family);
        return store_.enqueue(request, idempotency_key, settings_.queue_limits);
    }
    const std::shared_ptr<const Problem> problem = load(job.problem);
    job.problem = problem->id;
    request.language = in_scope(Scope::Submission, [&] { return check_submission(job, *problem, languages_); });
    request.problem = version_of(*problem);
    try {
        return store_.enqueue(request, idempotency_key, settings_.queue_limits);
    } catch (const Error& error) {
        if (error.code() != "bundle_missing") throw;
    }
    const ProblemBundle bundle(*problem, cache_, draining_);
    request.problem.bundle = bundle.key();
    if (const std::lock_guard lock(versions_mutex_); !store_.networked()) versions_[problem->id] = request.problem;
    if (const std::lock_guard lock(publishing_); !store_.has_bundle(bundle.key())) bundle.publish(store_);
    return store_.enqueue(request, idempotency_key, settings_.queue_limits);
}

void QueuedService::watch(const std::string& id, bool with_progress, const std::function<bool()>& look) {
    Wakeup changed;
    const auto subscription = store_.watch(id, [&](StoreChange::Kind kind) {
        if (with_progress || kind != StoreChange::Kind::Progress) changed.notify();
    });
    // The last look comes after `closing_` asks, so that it sees a job that ended during the drain.
    for (bool last = closing_.stop_requested(); !look() && !last; last = closing_.stop_requested()) {
        changed.wait(std::chrono::seconds(2), closing_);
    }
}

std::optional<StoredJob> QueuedService::stream(const std::string& id, const EventListener& listener,
                                               const std::function<bool()>& go_on) {
    EventCursor cursor(id, listener);
    std::optional<StoredJob> ended;
    bool begun = false;
    watch(id, true, [&] {
        try {
            ended = cursor.advance(store_);
        } catch (const StoreUnavailable&) {
            if (!begun) throw;
        }
        begun = true;
        return !go_on() || ended;
    });
    return ended;
}

JobResult QueuedService::follow(const std::string& id, const EventListener& listener) {
    const EventListener ignore = [](const JobEvent&) {};
    const std::optional<StoredJob> job = stream(id, listener ? listener : ignore, [] { return true; });
    if (!job) throw Interrupted();
    return stored_result(job->report, with_report(job->explanation, job->report), run_text_of(*job));
}

}  // namespace grader
