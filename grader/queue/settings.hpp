#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/http/url.hpp"
#include "grader/model/limits.hpp"
#include "grader/sandbox/run.hpp"
#include "grader/store/records.hpp"

namespace grader {

struct WorkerSettings {
    std::string store;  ///< As Store takes it.
    unsigned slots = 0;
    std::optional<Isolation> isolation;
    std::string name;                    ///< Empty for the host's name and the process id.
    std::vector<std::string> languages;  ///< Ids or families to keep to; empty for all.
    Duration lease = std::chrono::seconds(15);
    Duration drain = std::chrono::seconds(30);  ///< How long running jobs get after a request to stop.
};

struct DaemonSettings {
    WorkerSettings worker;  ///< With no slots, the daemon judges nothing itself.
    http::Address listen{"127.0.0.1", 7410};
    std::vector<http::Url> public_urls;  ///< The addresses under which a proxy shows the daemon.
    fs::path token_file;                 ///< Empty for the user's own token.
    std::vector<fs::path> problem_folders;
    std::string encoding;  ///< For requests that state none.
    std::size_t problems_to_warm = 32;
    QueueLimits queue_limits{.queued = 10'000};
    std::size_t max_connections = 1024;
    Duration client_timeout = std::chrono::seconds(10);
    Duration keep_runs = std::chrono::hours(1);  ///< After their end.
    std::vector<http::Address> callback_hosts;   ///< Where Judge0's callbacks may go; port 0 stands for any.
    Limits caps{std::chrono::seconds(60), 4 * GiB, 256 * MiB};  ///< The most that a request's `limits` may ask.
};

}  // namespace grader
