#pragma once

#include <string>
#include <string_view>

#include "grader/base/error.hpp"

namespace grader {

std::string_view version();

/// Empty if unset.
std::string environment_value(const char* name);

std::string host_name();

/// The user's folders, by the XDG rules. None is created here.
fs::path cache_directory();
fs::path data_directory();
fs::path config_directory();

/// PREFIX/share/grader and PREFIX/libexec/grader, for the prefix or build tree that holds the running program.
fs::path share_directory();
fs::path libexec_directory();

/// The CPUs that this process may use, by its affinity and its cgroup's quota.
unsigned usable_cpus();

}  // namespace grader
