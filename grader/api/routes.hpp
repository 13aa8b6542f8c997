#pragma once

#include "grader/api/judge0/callbacks.hpp"
#include "grader/api/router.hpp"
#include "grader/judge/engine.hpp"
#include "grader/queue/queued_service.hpp"

/// The daemon's routes, a file a group; docs/openapi.json describes them.
namespace grader {

inline constexpr std::uint64_t max_body_bytes = 16 * MiB;

std::vector<Route> submission_routes();
std::vector<Route> result_routes();
std::vector<Route> batch_routes();
std::vector<Route> upload_routes();
std::vector<Route> grade_routes();
std::vector<Route> assignment_routes();
std::vector<Route> link_routes();
std::vector<Route> standing_routes();
std::vector<Route> problem_routes();
std::vector<Route> language_routes();
std::vector<Route> status_routes();
std::vector<Route> file_routes();
std::vector<Route> judge0_routes();

/// A batch's id, status and progress, as a document.
std::string batch_receipt(Store& store, const std::string& id);

/// Waits for a job's end, unless the client leaves or no worker can run it, and returns it as last seen. It is on disk
/// already, so no failure here may take the place of its acknowledgement.
std::optional<StoredJob> await_end(const Request& request, const std::string& id);

/// Keeps a costly answer for twenty times as long as it took to make, up to a minute. Thread-safe.
template <typename Value>
class Memo {
public:
    Value get(const std::function<Value()>& make) {
        const std::lock_guard lock(mutex_);
        if (const auto start = http::Clock::now(); start >= stale_at_) {
            value_ = make();
            const auto end = http::Clock::now();
            stale_at_ = end + std::min<http::Clock::duration>(20 * (end - start), std::chrono::minutes(1));
        }
        return value_;
    }

private:
    std::mutex mutex_;
    Value value_;
    http::Clock::time_point stale_at_;
};

/// What the routes work with.
struct Api {
    const DaemonSettings& settings;
    const Catalog& catalog;
    const Languages& languages;
    Store& store;
    QueuedService& service;
    Engine* engine;            ///< Null if the daemon judges nothing itself.
    std::stop_token draining;  ///< Asks once no new job is taken.
    std::stop_token closing;   ///< Ends the requests that wait.

    Participants participants{store};
    judge0::Callbacks callbacks{store, settings.callback_hosts};
    const Router router{submission_routes(), result_routes(), batch_routes(),  problem_routes(),    language_routes(),
                        status_routes(),     file_routes(),   judge0_routes(), assignment_routes(), link_routes(),
                        standing_routes(),   upload_routes(), grade_routes()};
};

}  // namespace grader
