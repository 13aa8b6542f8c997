#pragma once

#include "grader/client/daemon_client.hpp"
#include "grader/service/judge_service.hpp"

namespace grader {

/// Has a daemon do each job. However often a job must be sent, it is queued once.
class RemoteService final : public JudgeService {
public:
    explicit RemoteService(DaemonClient& daemon) : daemon_(daemon) {}

    std::vector<std::string> problem_ids() override { return daemon_.problem_ids(); }
    std::string find_problem(const std::string& name) override;
    std::string submit(const Job& job, const Scheduling& scheduling) override;
    JobResult follow(const std::string& id, const EventListener& listener) override;
    void cancel(const std::string& id) override { daemon_.cancel(api_path("submissions", id)); }
    OpenedBatch open_batch(BatchRequest request) override;
    void skip_in_batch(const std::string& id, const std::vector<SkippedFile>& refused) override;
    std::size_t unfinished_in_batch(const std::string& id) override;
    void cancel_batch(const std::string& id) override { daemon_.cancel(api_path("batches", id)); }
    Gradebook gradebook(const OpenedBatch& batch) override;

private:
    DaemonClient& daemon_;
};

}  // namespace grader
