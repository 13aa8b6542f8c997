#include "grader/sandbox/host_support.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include "grader/base/files.hpp"
#include "grader/base/host.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr std::string_view own_leaf = "grader-main";

bool lists(std::string_view list, char separator, std::string_view word) {
    const std::vector<std::string_view> words = split(trim(list), separator);
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// Our own group in the v1 hierarchy of `controller`, or with "" in the v2 hierarchy. Empty unless it is writable.
fs::path own_cgroup(std::string_view controller, std::string_view memberships, std::string_view mounts) {
    fs::path group;
    for (const std::string_view line : split(memberships, '\n')) {
        const std::vector<std::string_view> fields = split(line, ':');
        if (fields.size() < 3 || !lists(fields[1], ',', controller)) continue;
        group = line.substr(fields[0].size() + fields[1].size() + 2);
    }
    for (const std::string_view line : split(mounts, '\n')) {
        if (line.find(controller.empty() ? " - cgroup2 " : " - cgroup ") == std::string_view::npos) continue;
        const std::vector<std::string_view> fields = split(line, ' ');
        if (fields.size() < 5 || (!controller.empty() && !lists(fields.back(), ',', controller))) continue;
        const fs::path within = group.lexically_relative(fields[3]);
        if (within.empty() || *within.begin() == "..") continue;
        const fs::path folder = within == "." ? fs::path(fields[4]) : fields[4] / within;
        if (access(folder.c_str(), W_OK) == 0) return folder;
    }
    return {};
}

bool write_control(const fs::path& file, std::string_view text) {
    const Fd control(open(file.c_str(), O_WRONLY | O_CLOEXEC));
    return control && write(control.get(), text.data(), text.size()) >= 0;
}

bool has_memory_in(const fs::path& file) {
    return lists(try_read_file(file).value_or(""), ' ', "memory");
}

bool children_can_limit_memory(const fs::path& group) {
    if (has_memory_in(group / "cgroup.subtree_control")) return true;
    if (!has_memory_in(group / "cgroup.controllers")) return false;
    const std::string members = try_read_file(group / "cgroup.procs").value_or("");
    if (trim(members) == std::to_string(getpid())) {
        mkdir((group / own_leaf).c_str(), 0755);
        write_control(group / own_leaf / "cgroup.procs", "0");
    } else if (!members.empty()) {
        return false;
    }
    return write_control(group / "cgroup.subtree_control", "+memory");
}

}  // namespace

std::string remedy_for(Isolation isolation) {
    return isolation == Isolation::Namespaces
               ? "allow unprivileged user namespaces (the sysctls user.max_user_namespaces and "
                 "kernel.apparmor_restrict_unprivileged_userns, or the container's security options)"
               : "use Linux 5.13 or later with landlock in its lsm= list";
}

int landlock_version() {
    const long offered =
        std::max(0L, syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION));
    const std::string most = environment_value("GRADER_LANDLOCK_ABI");
    return static_cast<int>(most.empty() ? offered : std::clamp(std::atol(most.c_str()), 0L, offered));
}

protocol::CgroupHome find_cgroup_home() {
    const std::string chosen = environment_value("GRADER_CGROUP");
    if (chosen == "off") return {};
    const std::string memberships = try_read_file("/proc/self/cgroup").value_or("");
    const std::string mounts = try_read_file("/proc/self/mountinfo").value_or("");
    fs::path unified = chosen.empty() ? own_cgroup("", memberships, mounts) : fs::path(chosen);
    if (unified.filename() == own_leaf) unified = unified.parent_path();
    if (!unified.empty() && children_can_limit_memory(unified)) return {Accounting::Cgroup2, unified, unified};
    const fs::path memory = own_cgroup("memory", memberships, mounts);
    if (memory.empty()) return {};
    return {Accounting::Cgroup1, memory, own_cgroup("cpuacct", memberships, mounts)};
}

}  // namespace grader
