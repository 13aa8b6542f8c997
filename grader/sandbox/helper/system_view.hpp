#pragma once

#include <vector>

#include "grader/sandbox/run.hpp"

namespace grader::helper {

/// The host's files and folders that a box shows read-only under their own paths, none inside another: the system's
/// programs and libraries, and the view's toolchains.
std::vector<fs::path> visible_paths(const View& view);

inline constexpr const char* harmless_devices[] = {"/dev/null", "/dev/zero", "/dev/full", "/dev/random",
                                                   "/dev/urandom"};

}  // namespace grader::helper
