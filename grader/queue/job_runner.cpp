#include "grader/queue/job_runner.hpp"

#include <fmt/core.h>

#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/events.hpp"
#include "grader/http/url.hpp"
#include "grader/judge/digest.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/queue/problem_bundle.hpp"
#include "grader/service/run_job.hpp"

namespace grader {
namespace {

/// A batch's job has siblings, so it pays to precompile their headers.
constexpr std::size_t sources_in_a_batch = 100;

/// From its folder if that is on this machine and unchanged, and else from its bundle.
std::shared_ptr<const Problem> problem_as_submitted(const JobRequest& request, Store& store, Cache& cache,
                                                    const std::stop_token& stop) {
    const ProblemVersion& version = request.problem;
    std::vector<std::string> names;
    std::string fault = "its tests or rules have changed";
    if (version.bundle.empty() || !version.digest.empty()) {
        std::vector<fs::path> folders;
        for (const std::string& folder : version.folders) {
            if (fs::is_directory(names.emplace_back(http::percent_decode(folder)))) folders.emplace_back(names.back());
        }
        try {
            auto problem = Catalog(folders).load(request.job.problem);
            if (version.digest.empty() || digest_of(*problem, cache, stop) == version.digest) return problem;
        } catch (const Error& error) {
            fault = error.code() == "unknown_problem" ? "its folder is missing" : error.what();
        }
    }
    if (!version.bundle.empty()) return fetch_problem(version.bundle, store, cache, stop);
    throw InputError("problem_gone",
                     fmt::format("problem {} is no longer in {} as it was submitted: {}; submit this again",
                                 request.job.problem, names.empty() ? "its place" : join(names, " or "), fault),
                     Scope::Problem);
}

Report unjudged_report(const JobRequest& request, Engine& engine, const Error& error) {
    const Job& job = request.job;
    const std::vector<Language>& rows = engine.languages().all();
    const auto row = std::ranges::find(rows, request.language, &Language::id);
    Report report{.judged_at = utc_timestamp(),
                  .problem = {job.problem, job.problem, ""},
                  .submission = {job.source.name, row == rows.end() ? request.language : row->first_dialect(),
                                 digest_of(job.source)},
                  .message = error.what(),
                  .isolation = std::string(to_string(engine.pool().isolation())),
                  .accounting = std::string(to_string(engine.pool().accounting()))};
    if (error.scope() != Scope::Host) report.refusal = {error.code(), error.scope()};
    return report;
}

}  // namespace

JobResult run_claimed_job(const JobRequest& request, bool alone, Engine& engine, Store& store,
                          const EventListener& listener, const std::stop_token& stop) try {
    if (request.job.kind() == JobKind::Run) return run_job(engine, nullptr, request.job, {}, listener, stop);
    Job job = request.job;
    const auto problem = problem_as_submitted(request, store, engine.cache(), stop);

    // Timing differs from worker to worker, so the limit that the first one derives holds for all.
    std::optional<DerivedLimit> limit;
    if (problem->derived_time_limit && !job.limits.cpu) {
        const std::string digest = digest_of(*problem, engine.cache(), stop);
        limit = store.find_time_limit(digest);
        if (!limit) {
            std::shared_ptr<const PreparedProblem> own;
            try {
                const auto announce = [&](const Progress& progress) { listener(event_of(progress)); };
                own = in_scope(Scope::Problem, [&] { return engine.prepare(problem, announce, stop); });
            } catch (const Error& error) {
                return {unjudged_report(request, engine, error)};
            }
            limit = store.agree_on_time_limit(digest, {own->limits.cpu, own->warnings.back()});
        }
        job.limits.cpu = limit->cpu;
    }
    // A participant's endless loop must not take the slot that the next person needs.
    const Scheduling scheduling{alone && !request.from_participant ? 0U : 1U,
                                job.batch.empty() ? 1 : sources_in_a_batch};
    JobResult result = run_job(engine, problem, job, scheduling, listener, stop);
    if (limit) result.report.warnings.push_back(limit->warning);
    return result;
} catch (const InputError& error) {
    if (error.scope() == Scope::Request) throw;
    return {unjudged_report(request, engine, error)};
}

}  // namespace grader
