#pragma once

#include "grader/base/fd.hpp"
#include "grader/sandbox/helper/identity.hpp"
#include "grader/sandbox/run.hpp"

namespace grader::helper {

inline constexpr const char* mounted_scratch = "/scratch";
inline constexpr const char* mounted_shares = "/box";

/// Replaces the root of a new mount namespace with one that holds only the view, a /proc for the new PID namespace and
/// a scratch folder in memory. Returns a way to write to the replaceable share, if the view has one.
Fd enter_mounted_view(const View& view, const Identity& identity);

}  // namespace grader::helper
