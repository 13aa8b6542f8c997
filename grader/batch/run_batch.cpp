#include "grader/batch/run_batch.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "grader/base/parallel.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/pause.hpp"

namespace grader {
namespace {

struct BatchTask {
    const BatchEntry* entry = nullptr;
    Scheduling scheduling{.tests_at_once = 1};
};

/// Copies of a source go last: by then it is compiled, and no thread waits for another. The last few may use every
/// slot.
std::vector<BatchTask> order_tasks(const OpenedBatch& batch, unsigned slots) {
    std::vector<BatchTask> tasks;
    std::vector<BatchTask> copies;
    std::set<std::string_view> digests;
    for (const std::size_t index : batch.wanted) {
        const BatchEntry& entry = batch.manifest.entries.at(index);
        (digests.insert(entry.digest).second ? tasks : copies).push_back({&entry});
    }
    std::map<std::string, std::size_t> to_come;
    for (auto task = tasks.rbegin(); task != tasks.rend(); ++task) {
        task->scheduling.sources_to_come = ++to_come[lower_extension_of(task->entry->path)];
    }
    tasks.insert(tasks.end(), copies.begin(), copies.end());
    for (std::size_t i = 1; i <= std::min<std::size_t>(slots, tasks.size()); ++i) {
        tasks[tasks.size() - i].scheduling.tests_at_once = 0;
    }
    return tasks;
}

/// Why `work` means that an entry must be skipped; empty if it succeeds.
std::string reason_to_skip(const BatchEntry& entry, const std::function<void()>& work) {
    try {
        work();
        return "";
    } catch (const Error& error) {
        if (error.scope() != Scope::Submission && error.scope() != Scope::Problem) throw;
        return skip_reason(entry.problem, error.scope(), error.what());
    }
}

void cancelling_on_failure(JudgeService& service, const std::string& batch, const std::function<void()>& work) {
    try {
        work();
    } catch (...) {
        service.cancel_batch(batch);
        throw;
    }
}

}  // namespace

void skip_unreadable_problems(JudgeService& service, BatchManifest& manifest) {
    std::map<std::string, std::string> reasons;
    std::vector<SkippedFile> refused;
    for (const BatchEntry& entry : manifest.entries) {
        const auto [reason, fresh] = reasons.try_emplace(entry.problem);
        if (fresh) reason->second = reason_to_skip(entry, [&] { service.find_problem(entry.problem); });
        if (!reason->second.empty()) refused.push_back({.path = entry.path, .reason = reason->second});
    }
    skip_entries(manifest, refused);
}

OpenedBatch start_batch(JudgeService& service, BatchRequest request, const SourceReader& read,
                        const BatchListener& listener, const std::stop_token& stop) {
    OpenedBatch batch = service.open_batch(std::move(request));
    const BatchSettings& settings = batch.manifest.settings;
    const unsigned slots = service.slots();
    const std::vector<BatchTask> tasks = order_tasks(batch, slots);
    const std::size_t total = batch.manifest.entries.size();
    BatchProgress progress{total, total - tasks.size(), total - tasks.size()};
    if (listener) listener(progress);

    std::mutex mutex;
    std::vector<SkippedFile> refused;
    const auto hand_over = [&](std::size_t index, const std::stop_token& /*token*/) {
        const BatchEntry& entry = *tasks[index].entry;
        const Job job{entry.problem, read(entry), settings.all,      settings.limits,
                      JudgeTask(),   batch.id,    entry.participant, entry.path};
        std::optional<Report> report;
        const std::string reason = reason_to_skip(entry, [&] {
            const std::string id = service.submit(job, tasks[index].scheduling);
            if (slots > 0) report = service.follow(id, {}).report;
        });
        const std::lock_guard lock(mutex);
        if (!reason.empty()) refused.push_back({.path = entry.path, .reason = reason});
        if (slots > 0) ++progress.done;
        if (listener) listener({progress.total, progress.done, progress.kept, report ? &*report : nullptr});
    };
    cancelling_on_failure(service, batch.id, [&] {
        // The slots bound the work. A spare thread fills one while another stores a result or sets up a box.
        for_each_index(tasks.size(), std::max(slots + (slots + 1) / 2, 1U), stop, hand_over);
        throw_if_stopped(stop);
        if (!refused.empty()) service.skip_in_batch(batch.id, refused);
    });
    skip_entries(batch.manifest, refused);
    return batch;
}

Gradebook run_batch(JudgeService& service, BatchRequest request, const SourceReader& read,
                    const BatchListener& listener, const std::stop_token& stop) {
    const std::size_t total = request.manifest.entries.size();
    const OpenedBatch batch = start_batch(service, std::move(request), read, listener, stop);
    try {
        for (std::chrono::milliseconds pause(20);; pause = std::min(2 * pause, std::chrono::milliseconds(500))) {
            const std::size_t done = total - std::min(service.unfinished_in_batch(batch.id), total);
            if (listener) listener({total, done, std::min(total - batch.wanted.size(), done)});
            if (done == total) return service.gradebook(batch);
            if (!pause_for(pause, stop)) throw Interrupted();
        }
    } catch (const Interrupted&) {
        service.cancel_batch(batch.id);
        throw;
    }
}

}  // namespace grader
