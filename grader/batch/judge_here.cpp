#include "grader/batch/judge_here.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "grader/base/identifiers.hpp"
#include "grader/base/parallel.hpp"
#include "grader/base/paths.hpp"
#include "grader/batch/feedback.hpp"
#include "grader/batch/stored_batch.hpp"
#include "grader/judge/digest.hpp"

namespace grader {
namespace {

struct BatchTask {
    const BatchEntry* entry = nullptr;
    std::size_t sources_to_come = 1;
};

/// Copies of a source go last: by then it is compiled, and no thread waits for another.
std::vector<BatchTask> order_tasks(const BatchManifest& manifest, const std::vector<std::size_t>& wanted) {
    std::vector<BatchTask> tasks;
    std::vector<BatchTask> copies;
    std::set<std::string_view> digests;
    for (const std::size_t index : wanted) {
        const BatchEntry& entry = manifest.entries[index];
        (digests.insert(entry.digest).second ? tasks : copies).push_back({&entry});
    }
    std::map<std::string, std::size_t> to_come;
    for (auto task = tasks.rbegin(); task != tasks.rend(); ++task) {
        task->sources_to_come = ++to_come[lower_extension_of(task->entry->path)];
    }
    tasks.insert(tasks.end(), copies.begin(), copies.end());
    return tasks;
}

class BatchRun {
public:
    BatchRun(Engine& engine, Store& store, const BatchOrder& order, const ProblemsById& problems, std::string id)
        : engine_(engine), store_(store), order_(order), problems_(problems), id_(std::move(id)) {}

    void run(const std::vector<BatchTask>& tasks, const ProgressListener& preparing, const BatchListener& listener,
             const std::stop_token& stop) {
        const std::size_t total = order_.manifest.entries.size();
        BatchProgress progress{total, total - tasks.size(), total - tasks.size()};
        for (const BatchTask& task : tasks) prepare(task.entry->problem, preparing, stop);
        listener(progress);

        // The slots bound the work. A spare thread fills one while another stores a result or sets up a box.
        const unsigned slots = engine_.pool().slots();
        for_each_index(
            tasks.size(), slots + (slots + 1) / 2, stop, [&](std::size_t index, const std::stop_token& token) {
                const BatchSettings& settings = order_.manifest.settings;
                const bool among_last = tasks.size() - index <= slots;
                judge(*tasks[index].entry,
                      {settings.all, settings.limits, among_last ? 0U : 1U, tasks[index].sources_to_come}, token);
                const std::lock_guard lock(mutex_);
                ++progress.done;
                listener(progress);
            });
        throw_if_stopped(stop);
        std::ranges::sort(refusals_, {}, &Refusal::path);
        skip_entries(store_, id_, refusals_);
    }

private:
    /// Holding a prepared problem keeps its tests in the cache.
    void prepare(const std::string& problem, const ProgressListener& listener, const std::stop_token& stop) {
        const auto [prepared, fresh] = prepared_.try_emplace(problem);
        if (!fresh) return;
        try {
            prepared->second = engine_.prepare(problems_.at(problem), listener, stop, order_.manifest.settings.limits);
        } catch (const InputError& error) {
            unreadable_.emplace(problem, unreadable_problem_reason(problem, error.what()));
        } catch (const Error&) {
            // Judging one of its submissions says the same, as a report.
        }
    }

    void judge(const BatchEntry& entry, const JudgeOptions& options, const std::stop_token& stop) {
        const Source source = order_.intake.source_of(entry);
        Report report;
        try {
            report = prepared_.at(entry.problem) ? engine_.judge(problems_.at(entry.problem), source, options, {}, stop)
                                                 : judge_on_broken_problem(entry, source, options, stop);
        } catch (const InputError& error) {
            const std::lock_guard lock(mutex_);
            const auto fault = unreadable_.find(entry.problem);
            refusals_.push_back({entry.path, fault == unreadable_.end() ? error.what() : fault->second});
            return;
        }
        report.batch = id_;
        report.participant = entry.participant;
        report.path = entry.path;
        store_.record(report, source);
    }

    /// A failure to prepare is not cached and may be slow, so it is met once a language and not once a submission.
    Report judge_on_broken_problem(const BatchEntry& entry, const Source& source, const JudgeOptions& options,
                                   const std::stop_token& stop) {
        const std::pair key(entry.problem, engine_.languages().language_of(source).id);
        std::unique_lock lock(mutex_);
        if (const auto known = failures_.find(key); known != failures_.end()) {
            Report report = known->second;
            report.id = new_id();
            report.submission.name = source.name;
            report.submission.digest = entry.digest;
            return report;
        }
        lock.unlock();
        Report report = engine_.judge(problems_.at(entry.problem), source, options, {}, stop);
        lock.lock();
        if (report.verdict == Verdict::JE && report.problem.digest.empty()) failures_.emplace(key, report);
        return report;
    }

    Engine& engine_;
    Store& store_;
    const BatchOrder& order_;
    const ProblemsById& problems_;
    const std::string id_;
    std::map<std::string, std::shared_ptr<const PreparedProblem>> prepared_;
    std::map<std::string, std::string> unreadable_;  ///< The reason to skip, by problem.
    std::mutex mutex_;
    std::vector<Refusal> refusals_;
    std::map<std::pair<std::string, std::string>, Report> failures_;
};

}  // namespace

std::string judge_batch_here(Engine& engine, Store& store, BatchOrder order, const ProblemsById& problems,
                             const ProgressListener& preparing, const BatchListener& listener,
                             const std::stop_token& stop) {
    std::string id = open_batch_for(store, order.key, order.manifest);
    const std::vector<std::size_t> wanted = begin_batch(store, id, order.manifest, [&](const std::string& problem) {
        try {
            return order.again ? std::string() : digest_of(*problems.at(problem), engine.cache(), stop);
        } catch (const Error&) {
            return std::string();
        }
    });
    BatchRun(engine, store, order, problems, id).run(order_tasks(order.manifest, wanted), preparing, listener, stop);
    return id;
}

}  // namespace grader
