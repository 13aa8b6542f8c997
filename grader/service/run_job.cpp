#include "grader/service/run_job.hpp"

#include <nlohmann/json.hpp>

#include "grader/codec/events.hpp"
#include "grader/explain/explain.hpp"
#include "grader/report/explanation_json.hpp"
#include "grader/service/program_runs.hpp"

namespace grader {
namespace {

JobEvent explain_event(const ExplainProgress& progress) {
    if (progress.judging != nullptr) return event_of(*progress.judging);
    constexpr std::array stages{"judging", "searching", "shrinking", "timing", "diagnosing", "fixing"};
    return {"explaining", json_text({{"stage", stages.at(static_cast<std::size_t>(progress.stage))},
                                     {"tried", progress.tried},
                                     {"input_bytes", progress.input_bytes}})};
}

/// Has one call for each kind of job.
struct TaskRunner {
    Engine& engine;
    const std::shared_ptr<const Problem>& problem;
    const Job& job;
    JudgeOptions judging;
    const EventListener& listener;
    const std::stop_token& stop;

    JobResult operator()(const JudgeTask& /*task*/) const {
        return {engine.judge(problem, job.source, judging, progress_listener(), stop)};
    }

    JobResult operator()(const RunTask& /*task*/) const {
        return run_inline_tests(engine, job, progress_listener(), stop);
    }

    [[nodiscard]] ProgressListener progress_listener() const {
        if (!listener) return {};
        return [this](const Progress& progress) { listener(event_of(progress)); };
    }

    JobResult operator()(const ExplainTask& task) const {
        const ExplainListener announce = [&](const ExplainProgress& progress) { listener(explain_event(progress)); };
        ExplainOptions options{.judging = judging, .seed = task.seed, .withhold_fix = task.no_fix};
        options.budget = task.budget.value_or(options.budget);
        const Explanation explanation =
            explain(engine, problem, job.source, options, listener ? announce : nullptr, stop);
        return {explanation.report, explanation_to_text(explanation)};
    }
};

}  // namespace

JobResult run_job(Engine& engine, const std::shared_ptr<const Problem>& problem, const Job& job,
                  const Scheduling& scheduling, const EventListener& listener, const std::stop_token& stop) {
    const JudgeOptions judging{job.all, job.limits, scheduling.tests_at_once, scheduling.sources_to_come};
    const TaskRunner runner{engine, problem, job, judging, listener, stop};
    return in_scope(Scope::Submission, [&] { return std::visit(runner, job.task); });
}

}  // namespace grader
