#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "grader/intake/intake.hpp"

namespace grader {

/// A batch that is ready to be judged.
struct BatchOrder {
    const Intake& intake;
    BatchManifest manifest;
    std::string key;     ///< The same whenever the same command is given.
    bool again = false;  ///< Keep no earlier result.
};

struct BatchProgress {
    std::size_t total = 0;
    std::size_t done = 0;
    std::size_t kept = 0;  ///< Of those done, how many an earlier run did.
};

/// Called once before any work and again as submissions finish, never twice at once.
using BatchListener = std::function<void(const BatchProgress&)>;

}  // namespace grader
