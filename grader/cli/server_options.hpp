#pragma once

#include <memory>
#include <string>

#include "grader/cli/command.hpp"
#include "grader/client/daemon_client.hpp"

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

}  // namespace grader
