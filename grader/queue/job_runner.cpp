#include "grader/queue/job_runner.hpp"

#include <algorithm>

#include "grader/base/identifiers.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/queue/job_events.hpp"
#include "grader/queue/job_options.hpp"
#include "grader/queue/problem_bundle.hpp"
#include "grader/report/explanation_json.hpp"

namespace grader {
namespace {

/// A batch's job has siblings, so it pays to precompile their headers.
constexpr std::size_t sources_in_a_batch = 100;

std::shared_ptr<const Problem> load_from_folders(const std::string& id, std::vector<fs::path> folders) {
    std::erase_if(folders, [](const fs::path& folder) { return !fs::is_directory(folder); });
    return Catalog(folders).load(id);
}

Report unjudgeable_report(const JobRequest& job, Engine& engine, const std::string& reason) {
    Report report;
    report.judged_at = utc_timestamp();
    report.problem = {job.problem, job.problem, ""};
    const std::vector<Language>& rows = engine.languages().all();
    const auto row = std::ranges::find(rows, job.language, &Language::id);
    report.submission = {job.source.name, row == rows.end() ? job.language : row->first_dialect(),
                         digest_of(job.source)};
    report.message = reason;
    report.isolation = to_string(engine.pool().isolation());
    report.accounting = to_string(engine.pool().accounting());
    return report;
}

}  // namespace

JobOutcome run_job(const JobRequest& job, bool alone, Engine& engine, Store& store, const EventSink& events,
                   const std::stop_token& stop) {
    const JobOptions options = job_options_from(job.options);
    const JudgeOptions judging{.all = options.all,
                               .limits = options.limits,
                               .tests_at_once = alone ? 0U : 1U,
                               .sources_to_come = job.batch.empty() ? 1 : sources_in_a_batch};
    const auto announce = [&](const auto& progress) { events(event_of(progress)); };
    try {
        const auto problem = job.bundle.empty() ? load_from_folders(job.problem, options.problem_folders)
                                                : fetch_problem(job.bundle, store, engine.cache(), stop);
        if (job.kind == JobKind::Judge) return {engine.judge(problem, job.source, judging, announce, stop)};
        ExplainOptions explaining{.judging = judging, .seed = options.seed};
        explaining.budget = options.budget.value_or(explaining.budget);
        const Explanation explanation = explain(engine, problem, job.source, explaining, announce, stop);
        return {explanation.report, explanation_to_text(explanation)};
    } catch (const InputError& error) {
        return {unjudgeable_report(job, engine, error.what())};
    }
}

}  // namespace grader
