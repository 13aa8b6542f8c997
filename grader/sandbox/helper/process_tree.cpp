#include "grader/sandbox/helper/process_tree.hpp"

#include <unistd.h>

#include <algorithm>
#include <ctime>

#include "grader/base/text.hpp"
#include "grader/sandbox/helper/kernel_text.hpp"
#include "grader/sandbox/helper/launch.hpp"

namespace grader::helper {

namespace {

/// The folder of one of a process's threads that still has its memory, as the first has not once it has exited.
std::string folder_with_memory(int proc, pid_t pid, const KernelText& status) {
    const std::string folder = std::to_string(pid);
    if (status.number_after("VmRSS:") > 0) return folder;
    const std::vector<std::string> tasks = entries_starting(proc, (folder + "/task").c_str(), "");
    return tasks.empty() ? folder : folder + "/task/" + tasks.back();
}

}  // namespace

void ProcessTree::discover() {
    const pid_t box = getpid();
    for (const std::string& name : entries_starting(proc_, ".", "")) {
        const pid_t pid = std::atoi(name.c_str());
        if (pid > 0 && pid != box && pid != left_out_ && (box == 1 || getsid(pid) == box))
            members_.emplace(pid, Duration());
    }
}

void ProcessTree::sample() {
    discover();
    std::map<std::string, std::uint64_t> resident;
    std::uint64_t total = 0;
    tasks_ = 0;
    for (auto member = members_.begin(); member != members_.end();) {
        auto& [pid, cpu] = *member;
        const KernelText status(proc_, std::to_string(pid) + "/status");
        clockid_t clock = 0;
        if (status.text().empty() || clock_getcpuclockid(pid, &clock) != 0) {
            cpu_of_departed_ += cpu;
            member = members_.erase(member);
            continue;
        }
        cpu = std::max(cpu, read_clock(clock));
        tasks_ += std::max<std::uint64_t>(status.number_after("Threads:"), 1);
        disk_waits_ += has_text(status.text(), "\nState:\tD") ? 1 : 0;
        const std::string folder = folder_with_memory(proc_, pid, status);
        const KernelText memory(proc_, folder + "/status");
        total += resident[folder] = (memory.number_after("VmRSS:") + memory.number_after("VmSwap:")) * KiB;
        peak_memory_ = std::max({peak_memory_, resident[folder], memory.number_after("VmHWM:") * KiB});
        ++member;
    }
    // Pages that processes share count once, which is slow to learn, so it is asked only when it could matter.
    if (resident.size() > 1 && total > std::min(memory_limit_, peak_memory_ + peak_memory_ / 4 + 8 * MiB)) {
        total = 0;
        for (const auto& [folder, bytes] : resident) {
            const KernelText shares(proc_, folder + "/smaps_rollup");
            const std::uint64_t share = (shares.number_after("Pss:") + shares.number_after("SwapPss:")) * KiB;
            const bool hidden =
                shares.text().empty() && KernelText(proc_, folder + "/status").number_after("VmRSS:") > 0;
            total += hidden ? bytes : share;
        }
    } else {
        total = 0;
    }
    // A child between vfork and exec shows its parent's memory as its own, so a total must be seen twice running.
    peak_memory_ = std::max(peak_memory_, std::min(total, last_total_memory_));
    last_total_memory_ = total;
}

Duration ProcessTree::cpu() const {
    Duration total = cpu_of_departed_;
    for (const auto& member : members_) total += member.second;
    return total;
}

Duration ProcessTree::wait_for_cpu() const {
    Duration total{};
    for (const auto& member : members_) {
        const std::string tasks = std::to_string(member.first) + "/task/";
        for (const std::string& task : entries_starting(proc_, tasks.c_str(), "")) {
            const std::vector<std::string> fields = split_words(KernelText(proc_, tasks + task + "/schedstat").text());
            if (fields.size() > 1) total += Duration(std::stoll(fields[1]) / 1000);
        }
    }
    return total;
}

}  // namespace grader::helper
