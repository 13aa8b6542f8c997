#pragma once

#include <memory>
#include <string>

#include "grader/cli/comparison_options.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/store_options.hpp"
#include "grader/client/daemon_client.hpp"
#include "grader/service/local_service.hpp"

namespace grader {

/// --server and --token-file
struct ServerOptions {
    std::string url;
    std::string token_file;

    void declare(Arguments& arguments);

    /// Null without --server. Throws InputError if a flag that only the daemon's own command line can decide, such as
    /// --store, is given beside it.
    [[nodiscard]] std::unique_ptr<DaemonClient> connect(const Invocation& invocation) const;
};

/// The flags that choose who judges, and how: this process, or a daemon.
struct ServiceOptions {
    ComparisonOptions comparison;
    ProblemPathOptions problem_path;
    EngineOptions engine;
    StoreOptions store;
    ServerOptions server;

    std::unique_ptr<DaemonClient> daemon;  ///< After open(), one of these two is set.
    LocalService* local = nullptr;

    void declare(Arguments& arguments);

    /// Throws InputError for a flag that the chosen service cannot honour. This must outlive the result.
    std::unique_ptr<JudgeService> open(const Invocation& invocation, const PreparingListener& preparing = {});
};

}  // namespace grader
