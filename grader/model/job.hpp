#pragma once

#include <functional>
#include <variant>

#include "grader/model/report.hpp"
#include "grader/model/run_task.hpp"
#include "grader/model/source.hpp"

namespace grader {

/// A job's task is its kind, with the options that only that kind has.
struct JudgeTask {
    bool operator==(const JudgeTask&) const = default;
};

struct ExplainTask {
    std::optional<Duration> budget;
    std::optional<std::uint64_t> seed;
    bool no_fix = false;

    bool operator==(const ExplainTask&) const = default;
};

using Task = std::variant<JudgeTask, ExplainTask, RunTask>;

/// In the order of Task.
enum class JobKind { Judge, Explain, Run };

/// One piece of work, with all that decides its result, wherever it is done.
struct Job {
    std::string problem;  ///< An id; in process it may be a path. A Run job has none.
    Source source;
    bool all = false;  ///< Run every test.
    LimitOverrides limits;
    Task task;
    std::string batch;  ///< These three only label the result, and may be empty.
    std::string participant;
    std::string path;

    [[nodiscard]] JobKind kind() const { return static_cast<JobKind>(task.index()); }
    bool operator==(const Job&) const = default;
};

/// The task of a kind, with its default options.
inline Task task_of(JobKind kind) {
    if (kind == JobKind::Run) return RunTask();
    return kind == JobKind::Judge ? Task(JudgeTask()) : Task(ExplainTask());
}

struct JobResult {
    Report report;
    std::string explanation;  ///< JSON, for an Explain job.
    std::string run;          ///< JSON, for a Run job.
};

/// Gives a report a job's labels. In a batch it gets all three, even empty ones.
inline void label(Report& report, const std::string& batch, const std::string& participant, const std::string& path) {
    if (!batch.empty()) report.batch = batch;
    if (!batch.empty() || !participant.empty()) report.participant = participant;
    if (!batch.empty() || !path.empty()) report.path = path;
}

/// One step of a job, as the event stream shows it.
struct JobEvent {
    std::string name;
    std::string data;  ///< JSON on one line.
};

/// May be empty. Called from any thread, but for one job never twice at once.
using EventListener = std::function<void(const JobEvent&)>;

}  // namespace grader
