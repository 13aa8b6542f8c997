#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>

#include "grader/base/units.hpp"

namespace grader::helper {

/// The processes of one run, seen through /proc: those in the calling box's PID namespace, or else in its session.
class ProcessTree {
public:
    ProcessTree(int proc, pid_t first, pid_t left_out, std::uint64_t memory_limit)
        : proc_(proc), left_out_(left_out), memory_limit_(memory_limit) {
        members_[first];
    }

    /// Looks for new members, and updates the figures below.
    void sample();

    /// The sum of each process's own time when last seen: never too high, even for children that nobody waits for.
    [[nodiscard]] Duration cpu() const;
    [[nodiscard]] std::uint64_t peak_memory() const { return peak_memory_; }
    [[nodiscard]] std::uint64_t tasks() const { return tasks_; }

    /// How often a sample found a process waiting for a disk.
    [[nodiscard]] int disk_waits() const { return disk_waits_; }

    /// How long its tasks have been ready to run but without a CPU. A sum, since one may have been waiting for another.
    [[nodiscard]] Duration wait_for_cpu() const;

private:
    void discover();

    int proc_;
    pid_t left_out_;
    std::uint64_t memory_limit_;
    std::map<pid_t, Duration> members_;
    Duration cpu_of_departed_{};
    std::uint64_t peak_memory_ = 0;
    std::uint64_t last_total_memory_ = 0;
    std::uint64_t tasks_ = 1;
    int disk_waits_ = 0;
};

}  // namespace grader::helper
