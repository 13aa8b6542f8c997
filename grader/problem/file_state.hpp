#pragma once

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"

namespace grader {

/// Hashes a file's identity, size and times. True if any later change is sure to alter those; false for a file so young
/// that it could be written again within one tick of its file system's clock.
bool add_file_state(Hasher& hasher, const fs::path& file);

}  // namespace grader
