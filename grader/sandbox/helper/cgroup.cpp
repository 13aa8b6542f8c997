#include "grader/sandbox/helper/cgroup.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "grader/base/identifiers.hpp"
#include "grader/sandbox/helper/kernel_text.hpp"

namespace grader::helper {
namespace {

constexpr std::string_view cgroup_prefix = "grader-";

Fd open_if_present(const fs::path& path, int flags) {
    return Fd(open(path.c_str(), flags | O_CLOEXEC));
}

bool set_control(const Fd& control, const std::string& value) {
    return !control || pwrite(control.get(), value.data(), value.size(), 0) >= 0;
}

}  // namespace

Cgroup::Cgroup(const protocol::CgroupHome& home) {
    try {
        open_controls(home);
    } catch (...) {
        remove_folders();
        throw;
    }
}

void Cgroup::open_controls(const protocol::CgroupHome& home) {
    const std::string name = std::string(cgroup_prefix) + std::to_string(getpid()) + "-" + random_hex(4);
    const fs::path memory = home.memory / name;
    const fs::path cpu = home.cpu / name;
    if (mkdir(memory.c_str(), 0755) != 0) throw_errno("make the cgroup", memory);
    folders_.push_back(memory);
    if (home.accounting == Accounting::Cgroup2) {
        unified_folder_ = open_file(memory, O_RDONLY | O_DIRECTORY);
        memory_cap_ = open_file(memory / "memory.max", O_WRONLY);
        memory_events_ = open_file(memory / "memory.events", O_RDONLY);
        cpu_usage_ = open_if_present(memory / "cpu.stat", O_RDONLY);
        set_control(open_if_present(memory / "memory.swap.max", O_WRONLY), "0");
        return;
    }
    memory_cap_ = open_file(memory / "memory.limit_in_bytes", O_WRONLY);
    memory_and_swap_cap_ = open_if_present(memory / "memory.memsw.limit_in_bytes", O_WRONLY);
    memory_events_ = open_file(memory / "memory.oom_control", O_RDONLY);
    cap_failures_ = open_file(memory / (memory_and_swap_cap_ ? "memory.memsw.failcnt" : "memory.failcnt"), O_RDONLY);
    set_control(open_if_present(memory / "memory.swappiness", O_WRONLY), "0");
    // A new group inherits its parent's choice to freeze instead of killing.
    set_control(open_if_present(memory / "memory.oom_control", O_WRONLY), "0");
    if (home.cpu.empty()) return;
    if (cpu != memory && mkdir(cpu.c_str(), 0755) == 0) folders_.push_back(cpu);
    cpu_usage_ = open_if_present(cpu / "cpuacct.usage", O_RDONLY);
}

Cgroup::~Cgroup() {
    remove_folders();
}

void Cgroup::remove_folders() {
    for (const fs::path& folder : folders_) rmdir(folder.c_str());
}

void Cgroup::remove_abandoned(const protocol::CgroupHome& home) {
    for (const fs::path& parent : {home.memory, home.cpu}) {
        for (const std::string& name : entries_starting(AT_FDCWD, parent.c_str(), cgroup_prefix)) {
            const pid_t owner = std::atoi(name.c_str() + cgroup_prefix.size());
            if (owner > 0 && kill(owner, 0) != 0 && errno == ESRCH) rmdir((parent / name).c_str());
        }
    }
}

void Cgroup::join() const {
    for (const fs::path& folder : folders_) {
        // Moving one thread through "tasks" avoids a lock that takes milliseconds.
        const fs::path members = folder / (unified_folder_ ? "cgroup.procs" : "tasks");
        write_all(open_file(members, O_WRONLY).get(), "0", members);
    }
}

void Cgroup::cap_memory(std::uint64_t bytes) {
    if (bytes == cap_) return;
    // Under v1 the cap with swap may never be below the one without.
    const std::string value = std::to_string(bytes);
    if (!set_control(memory_and_swap_cap_, "-1") || !set_control(memory_cap_, value) ||
        !set_control(memory_and_swap_cap_, value)) {
        throw_errno("set a cgroup's memory limit");
    }
    cap_ = bytes;
}

Cgroup::MemoryEvents Cgroup::memory_events() const {
    const KernelText events(memory_events_.get());
    return {events.number_after("oom_kill "),
            unified_folder_ ? events.number_after("oom ") : KernelText(cap_failures_.get()).number_after("")};
}

Duration Cgroup::cpu_used() const {
    if (!cpu_usage_) return {};
    const KernelText text(cpu_usage_.get());
    return Duration(unified_folder_ ? text.number_after("usage_usec ") : text.number_after("") / 1000);
}

std::vector<int> Cgroup::descriptors() const {
    return {memory_cap_.get(), memory_and_swap_cap_.get(), memory_events_.get(), cap_failures_.get(), cpu_usage_.get()};
}

}  // namespace grader::helper
