#pragma once

#include <memory>

#include "grader/base/error.hpp"

namespace grader {

struct UnpackedProblem {
    fs::path folder;
    std::shared_ptr<const void> storage;  ///< Keeps `folder` alive.
    fs::path top;                         ///< Where the archive's own paths start.
};

/// Unpacks into the cache, once for each state of the archive, and steps into a folder that wraps the whole problem.
UnpackedProblem unpack_problem(const fs::path& archive);

}  // namespace grader
