#pragma once

#include <sys/resource.h>

#include <optional>
#include <span>

#include "grader/sandbox/helper/cgroup.hpp"
#include "grader/sandbox/helper/landlock.hpp"
#include "grader/sandbox/helper/syscall_filters.hpp"

namespace grader::helper {

/// What a box has built around itself.
struct Confinement {
    Isolation isolation;
    std::uint64_t scratch_bytes;
    Cgroup* cgroup;           ///< Null without cgroups.
    bool has_own_task_count;  ///< RLIMIT_NPROC counts the box and its programs alone.
    bool cores_shared;
    int fork_server_library;
    fs::path scratch_path;
    Fd scratch;
    Fd proc;
    Fd oom_score;  ///< The box's own oom_score_adj, which its children inherit.
    std::string own_oom_score;
    Fd notifications;  ///< May be empty: see SyscallFilters::confine_box.
    const SyscallFilters* filters;
    std::optional<LandlockRules> landlock;
};

struct Launched {
    pid_t pid;
    Duration setup_cpu;  ///< Ours, though the kernel counts it as the program's; negative after a fork server.
    std::uint64_t least_memory = 0;  ///< What a fork server had resident, and the program would have by itself.
};

/// Starts the command with `error_output` as its standard error. Throws if it cannot be executed.
/// With `server_descriptors` it is a fork server and inherits those. What differs from run to run, its part of /proc
/// and the run filter, is then left for each of its forks to take on.
Launched launch(const Confinement& box, const Command& command, int error_output,
                std::span<const int> server_descriptors = {});

/// Sets the soft and the hard limit, or both to the present hard limit if that is lower.
void set_limit(int resource, rlim_t value) noexcept;

/// Zero if there is no such clock, as for a process that has been reaped.
Duration read_clock(clockid_t clock) noexcept;

}  // namespace grader::helper
