// What a run's first process does to itself, whether a box or a fork server made it. Nothing here allocates, so it is
// safe after vfork, and it needs no library but C's.
#pragma once

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <span>

namespace grader::helper {

/// Stands in the run filter for the pid of the process that installs it.
inline constexpr std::uint32_t own_pid_placeholder = 0x7EADBEEF;

inline constexpr std::uint64_t landlock_read =
    LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_EXECUTE;

inline bool add_landlock_rule(int ruleset, int path, std::uint64_t access) noexcept {
    const landlock_path_beneath_attr rule{access, path};
    return syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

inline int install_filter(std::span<const sock_filter> filter, unsigned flags) noexcept {
    const sock_fprog program{static_cast<unsigned short>(filter.size()), const_cast<sock_filter*>(filter.data())};
    // Without this flag, older kernels turn on a speculation fence that slows programs and so changes their times.
    return static_cast<int>(
        syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program));
}

struct RunConfinement {
    int streams[3];
    const char* directory;  ///< Empty to stay where it is.
    bool own_group;         ///< Without a PID namespace, a process group holds the run together.
    int ruleset;            ///< For Landlock, or -1.
    std::span<sock_filter> filter;
    /// Only its own part of /proc is readable: the rest shows other processes' command lines.
    const char* proc_folder = "/proc/self";

    /// Confines the calling process. Returns null, or the step that failed with errno set.
    [[nodiscard]] const char* enter() const noexcept {
        for (int target = 0; target < 3; ++target) {
            if (dup2(streams[target], target) < 0) return "connect the streams of";
        }
        if (*directory != '\0' && chdir(directory) != 0) return "enter the working folder of";
        if (own_group && (setpgid(0, 0) != 0 || prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) != 0)) {
            return "make a process group for";
        }
        if (ruleset < 0) return nullptr;
        const int proc = open(proc_folder, O_PATH | O_CLOEXEC);
        if (!add_landlock_rule(ruleset, proc, landlock_read) || syscall(SYS_landlock_restrict_self, ruleset, 0) != 0) {
            return "apply Landlock to";
        }
        close(proc);
        const auto pid = static_cast<std::uint32_t>(getpid());
        for (sock_filter& instruction : filter) {
            if (instruction.k == own_pid_placeholder) instruction.k = pid;
        }
        return filter.empty() || install_filter(filter, 0) == 0 ? nullptr : "install a seccomp filter for";
    }
};

}  // namespace grader::helper
