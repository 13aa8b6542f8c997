#pragma once

#include <chrono>

#include "grader/sandbox/helper/fork_server.hpp"
#include "grader/sandbox/helper/inbox.hpp"
#include "grader/sandbox/helper/launch.hpp"
#include "grader/sandbox/helper/process_tree.hpp"

namespace grader::helper {

/// Runs a box's commands: starts each, holds it to its limits, kills what it leaves and measures it.
class Supervisor {
public:
    Supervisor(const Confinement& box, Inbox& inbox);

    /// Ends early, as cancelled, if the inbox asks for it.
    /// `input` and `output` own the command's descriptors.
    RunResult run(const Command& command, Fd input, Fd output);

private:
    struct Run;

    void watch(Run& run);
    void answer_notification(Run& run) const;
    bool within_overtime(Run& run) const;
    static bool has_slept_throughout(const Run& run);
    bool within_limits(Run& run);
    bool out_of_wall_time(const Run& run) const;
    void kill_all(const Run& run) const;
    void reap_all(Run& run);
    void refuse_if_killed_by_host(const Run& run);
    void measure_by_cgroup(Run& run);
    [[nodiscard]] Limit exceeded_limit(const Run& run) const;
    [[nodiscard]] Duration cgroup_cpu_of_programs() const;

    const Confinement& box_;
    Inbox& inbox_;
    ForkServer fork_server_;
    Cgroup::MemoryEvents memory_events_;
    std::uint64_t host_kills_;
};

}  // namespace grader::helper
