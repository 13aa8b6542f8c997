#pragma once

#include <mutex>

#include "grader/base/cache.hpp"
#include "grader/compile/languages.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/queue/settings.hpp"
#include "grader/service/stored_batches.hpp"

namespace grader {

/// Queues each job in a store, for any worker. What can be refused without running anything is refused before the job
/// is acknowledged.
class QueuedService final : public StoredBatches {
public:
    /// Once `draining` asks, no job is taken; `closing` ends every wait. All else must outlive the service.
    QueuedService(Store& store, const Catalog& catalog, const Languages& languages, const DaemonSettings& settings,
                  std::stop_token draining, std::stop_token closing);

    std::vector<std::string> problem_ids() override { return catalog_.ids(); }
    std::string find_problem(const std::string& name) override { return load(name)->id; }
    std::string submit(const Job& job, const Scheduling& /*scheduling*/) override { return enqueue({job}, "").id; }
    JobResult follow(const std::string& id, const EventListener& listener) override;
    void cancel(const std::string& id) override { store_.cancel(id); }
    OpenedBatch open_batch(BatchRequest request) override;

    /// By id alone. Throws InputError("unknown_problem") or InputError("bad_problem").
    [[nodiscard]] std::shared_ptr<const Problem> load(const std::string& id) const;

    /// For a problem that states no time limit, the one that holds once a worker has derived it.
    std::optional<Duration> derived_time_limit(const Problem& problem);

    /// Fills in the request's language and problem, and returns once it is on disk. Throws InputError, and as
    /// Store::enqueue does.
    Receipt enqueue(JobRequest request, const std::string& idempotency_key);

    /// Calls `look` now, after each change to the job and every two seconds, until it returns true or `closing` asks.
    void watch(const std::string& id, bool with_progress, const std::function<bool()>& look);

    /// Tells a job's events from its start, with "done" last, and returns the job. After each look it asks `go_on`;
    /// it returns nothing if that says no, or `closing` asks.
    std::optional<StoredJob> stream(const std::string& id, const EventListener& listener,
                                    const std::function<bool()>& go_on);

private:
    Store& store() override { return store_; }
    std::string problem_digest(const std::string& id) override;
    ProblemVersion version_of(const Problem& problem);
    void take_limits_from_problem(Job& run, const std::string& family);

    Store& store_;
    const Catalog& catalog_;
    const Languages& languages_;
    const DaemonSettings& settings_;
    const std::stop_token draining_;
    const std::stop_token closing_;
    std::vector<std::string> problem_folders_;
    Cache cache_;
    std::mutex publishing_;
    std::mutex versions_mutex_;
    std::map<std::string, ProblemVersion> versions_;  ///< By id. A bundle's key takes longer to make than a digest.
};

}  // namespace grader
