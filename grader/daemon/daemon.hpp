#pragma once

#include <functional>
#include <string>

#include "grader/queue/settings.hpp"

namespace grader {

struct DaemonAddress {
    std::string url;
    fs::path token_file;
    std::string sign_in_link;  ///< It holds the token.
};

/// Both run until `stop` asks, and then drain. They throw only while starting; an unreachable database is waited for.
void run_daemon(const DaemonSettings& settings, const std::function<void(const DaemonAddress&)>& listening,
                const std::stop_token& stop);
void run_worker(const WorkerSettings& settings, const std::stop_token& stop);

}  // namespace grader
