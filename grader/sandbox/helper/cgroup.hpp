#pragma once

#include <cstdint>
#include <vector>

#include "grader/sandbox/protocol.hpp"

namespace grader::helper {

/// A cgroup, v1 or v2, that holds one box at a time. It is the hard cap on memory behind the box's own watch, and the
/// count of CPU time that no process can leave. Its files are opened at once, for use after privileges are gone.
class Cgroup {
public:
    explicit Cgroup(const protocol::CgroupHome& home);
    Cgroup(const Cgroup&) = delete;
    Cgroup& operator=(const Cgroup&) = delete;
    ~Cgroup();

    /// Removes the empty groups of helpers that were killed.
    static void remove_abandoned(const protocol::CgroupHome& home);

    /// The group's folder under v2, else -1.
    [[nodiscard]] int unified_folder() const { return unified_folder_.get(); }

    /// Moves the calling process in.
    void join() const;

    /// Swap gives no room beyond it.
    void cap_memory(std::uint64_t bytes);

    /// Counts since the group was made. A kill with the cap not reached was for want of memory further up.
    struct MemoryEvents {
        std::uint64_t kills = 0;
        std::uint64_t cap_reached = 0;
    };
    [[nodiscard]] MemoryEvents memory_events() const;

    /// Since the group was made; zero if the host does not count it.
    [[nodiscard]] Duration cpu_used() const;

    [[nodiscard]] std::vector<int> descriptors() const;

private:
    void open_controls(const protocol::CgroupHome& home);
    void remove_folders();

    std::vector<fs::path> folders_;
    Fd unified_folder_;
    Fd memory_cap_;
    Fd memory_and_swap_cap_;
    Fd memory_events_;
    Fd cap_failures_;
    Fd cpu_usage_;
    std::uint64_t cap_ = 0;
};

}  // namespace grader::helper
