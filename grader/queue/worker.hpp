#pragma once

#include <atomic>
#include <list>
#include <thread>

#include "grader/queue/job_runner.hpp"
#include "grader/queue/settings.hpp"
#include "grader/queue/wakeup.hpp"

namespace grader {

/// Claims jobs from the store and does them, enough at once to keep the engine's slots busy, from its construction on.
/// It outlasts any failure of the store.
class Worker {
public:
    /// Throws InputError if `settings` names an unknown language.
    Worker(Store& store, Engine& engine, const WorkerSettings& settings);

    /// Claims no more, gives the running jobs the drain time to finish, and hands the rest back to the queue.
    ~Worker();

private:
    struct Attempt {
        Lease lease;
        std::stop_source stop;
        std::vector<JobEvent> unsent;
        std::chrono::steady_clock::time_point quiet_until{};
    };

    void claim_jobs(const std::stop_token& stop);
    void claim_spare_jobs(const std::stop_token& stop);
    std::optional<Claim> next_claim();

    /// Both tell whether the job's result was stored.
    bool run_claim(const Claim& claim);
    bool run_attempt(const Claim& claim, Attempt& attempt, bool alone);
    void offer_languages(const std::stop_token& stop);
    void send_heartbeat();
    void send_events();
    WorkerInfo current_info();

    Store& store_;
    Engine& engine_;
    const Duration drain_;
    const std::vector<std::string> permitted_languages_;

    std::mutex mutex_;  ///< For the three below.
    WorkerInfo info_;
    std::list<Attempt> attempts_;
    bool abandoning_ = false;

    std::atomic<bool> announced_ = false;
    Wakeup backlog_;
    Wakeup events_waiting_;
    std::jthread heartbeat_;
    std::jthread event_sender_;
    std::jthread language_prober_;
    std::vector<std::jthread> threads_;
};

}  // namespace grader
