#pragma once

#include <map>
#include <mutex>

#include "grader/base/files.hpp"
#include "grader/judge/engine.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/service/stored_batches.hpp"

namespace grader {

/// May be empty. Hears of a batch's problems whose tests must be made first, from several threads at once.
using PreparingListener = std::function<void(const std::string& problem, const Progress&)>;

struct LocalSettings {
    std::vector<fs::path> problem_folders;
    std::function<LoadOptions()> load_options = [] { return LoadOptions(); };  ///< Asked at each loading.
    unsigned slots = 1;
    std::optional<Isolation> isolation;
    std::string store;  ///< As Store takes it.
    PreparingListener preparing;
};

/// Stores a result with its source. If it cannot, it warns on standard error and in the report, and never throws.
void keep_result(const std::string& store, Report& report, const Source& source);

/// Does each job in this process, on the thread that follows it, and stores the result. The engine and the store are
/// opened when first needed.
class LocalService final : public StoredBatches {
public:
    LocalService(LocalSettings settings, std::stop_token stop);

    std::vector<std::string> problem_ids() override { return catalog_.ids(); }

    /// Takes a path too. Later jobs get the problem as it is read now; any other is read anew for each job.
    std::string find_problem(const std::string& name) override;
    std::string submit(const Job& job, const Scheduling& scheduling) override;
    JobResult follow(const std::string& id, const EventListener& listener) override;
    void cancel(const std::string& id) override;
    [[nodiscard]] unsigned slots() const override { return settings_.slots; }
    OpenedBatch open_batch(BatchRequest request) override;
    void cancel_batch(const std::string& /*id*/) override {}

    std::shared_ptr<const Problem> load(const std::string& name);

    /// False if the default store could not be used, so that batches are in a temporary one.
    [[nodiscard]] bool keeps_batches() const { return !spare_folder_; }

private:
    struct Pending {
        Job job;
        std::shared_ptr<const Problem> problem;
        Scheduling scheduling;
        std::stop_source cancellation;
    };

    /// A problem of the open batch. The first of its jobs prepares it, while the others wait.
    struct BatchProblem {
        std::mutex mutex;
        std::size_t jobs_left = 0;
        bool failed = false;
        std::shared_ptr<const PreparedProblem> prepared;  ///< Held until its last job starts, it stays in the cache.
    };

    Store& store() override;
    std::string problem_digest(const std::string& id) override;
    Engine& engine();
    /// False if the job is of a batch, and its problem cannot be prepared.
    bool prepare_for_batch(const Pending& pending);
    JobResult run_pending(const Pending& pending, const EventListener& listener);

    const LocalSettings settings_;
    const std::stop_token stop_;
    const Catalog catalog_;

    std::mutex mutex_;  ///< For all below.
    std::optional<Engine> engine_;
    std::optional<TempDir> spare_folder_;
    std::optional<Store> store_;
    std::map<std::string, std::shared_ptr<const Problem>> found_;
    std::map<std::string, std::shared_ptr<BatchProblem>> batch_problems_;
    std::map<std::pair<std::string, std::string>, Report> failures_;  ///< By problem and language.
    std::map<std::string, std::shared_ptr<Pending>> pending_;
};

}  // namespace grader
