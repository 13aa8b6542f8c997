#pragma once

#include "grader/model/gradebook.hpp"
#include "grader/model/job.hpp"

namespace grader {

/// What a caller knows of the jobs around one. It changes the speed, and never a result.
struct Scheduling {
    unsigned tests_at_once = 0;       ///< 0 for every slot.
    std::size_t sources_to_come = 1;  ///< In the same language, this one included.
};

/// Does jobs: in this process, through a store's queue, or at a daemon. All three give the same results and throw
/// errors of the same scopes, and Interrupted once the stop token that they were made with asks. Thread-safe.
class JudgeService {
public:
    virtual ~JudgeService() = default;

    virtual std::vector<std::string> problem_ids() = 0;

    /// The id of the problem that a user's word names, if it can be read.
    virtual std::string find_problem(const std::string& name) = 0;

    /// Returns the job's id. A job that cannot be judged is refused here or by follow().
    virtual std::string submit(const Job& job, const Scheduling& scheduling) = 0;

    /// Waits for a job's end; call it once. Throws Error("cancelled") if it was cancelled.
    virtual JobResult follow(const std::string& id, const EventListener& listener) = 0;
    virtual void cancel(const std::string& id) = 0;

    /// Submits and follows. An interruption cancels the job.
    JobResult run(const Job& job, const EventListener& listener = {});

    /// Above 0 if a job is done only by the thread that follows it: then this many can run at once.
    [[nodiscard]] virtual unsigned slots() const { return 0; }

    /// Leaves out of `wanted` the entries that are queued already, or have a result other than JE for the same
    /// source, tests and settings. Every other result is withdrawn.
    virtual OpenedBatch open_batch(BatchRequest request) = 0;
    virtual void skip_in_batch(const std::string& id, const std::vector<SkippedFile>& refused) = 0;
    virtual std::size_t unfinished_in_batch(const std::string& id) = 0;
    virtual void cancel_batch(const std::string& id) = 0;

    /// The service must outlive it.
    virtual Gradebook gradebook(const OpenedBatch& batch) = 0;

protected:
    /// For follow(): a queued job's result from its JSON, which is empty if it was cancelled. Throws its refusal.
    static JobResult stored_result(std::string_view report, std::string explanation, std::string run = {});
};

}  // namespace grader
