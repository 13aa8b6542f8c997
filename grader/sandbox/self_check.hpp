#pragma once

#include <string>
#include <vector>

#include "grader/sandbox/pool.hpp"

namespace grader {

struct Protection {
    std::string id;
    std::string description;
    bool promised = false;  ///< By the isolation level in use.
    bool holds = false;
};

struct SandboxCheck {
    std::vector<Protection> protections;
    std::vector<std::string> advice;

    [[nodiscard]] bool as_promised() const;
};

/// Learns what the sandbox protects by running small shell scripts in it, against a file, a loopback listener and a
/// process of our own.
SandboxCheck check_sandbox(Pool& pool, const std::stop_token& stop);

}  // namespace grader
