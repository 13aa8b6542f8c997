#include "grader/base/host.hpp"

#include <pwd.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

fs::path home_directory() {
    if (const fs::path home = environment_value("HOME"); home.is_absolute()) return home;
    passwd entry{};
    passwd* found = nullptr;
    char buffer[4096];
    getpwuid_r(geteuid(), &entry, buffer, sizeof buffer, &found);
    if (found == nullptr) throw Error("no_home", "this user has no home folder; set HOME");
    return entry.pw_dir;
}

fs::path xdg_directory(const char* variable, const char* in_home) {
    const fs::path chosen = environment_value(variable);
    return (chosen.is_absolute() ? chosen : home_directory() / in_home) / "grader";
}

fs::path installation_prefix() {
    const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
    const bool in_libexec = folder.filename() == "grader" && folder.parent_path().filename() == "libexec";
    return in_libexec ? folder.parent_path().parent_path() : folder.parent_path();
}

/// CPUs' worth of time that a container's cgroup allows; infinite without a quota.
double cpu_quota() {
    std::string text = try_read_file("/sys/fs/cgroup/cpu.max").value_or("");
    if (text.empty()) {
        text = try_read_file("/sys/fs/cgroup/cpu/cpu.cfs_quota_us").value_or("") +
               try_read_file("/sys/fs/cgroup/cpu/cpu.cfs_period_us").value_or("");
    }
    const std::vector<std::string> words = split_words(text);
    const double quota = words.size() == 2 ? std::atof(words[0].c_str()) / std::atof(words[1].c_str()) : 0;
    return quota > 0 ? quota : HUGE_VAL;
}

}  // namespace

std::string_view version() {
    return GRADER_VERSION;
}

std::string environment_value(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::string host_name() {
    char name[256] = {};
    gethostname(name, sizeof name - 1);
    return name;
}

fs::path cache_directory() {
    return xdg_directory("XDG_CACHE_HOME", ".cache");
}

fs::path data_directory() {
    return xdg_directory("XDG_DATA_HOME", ".local/share");
}

fs::path config_directory() {
    return xdg_directory("XDG_CONFIG_HOME", ".config");
}

fs::path share_directory() {
    return installation_prefix() / "share/grader";
}

fs::path libexec_directory() {
    return installation_prefix() / "libexec/grader";
}

unsigned usable_cpus() {
    cpu_set_t allowed;
    const long count =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
    return static_cast<unsigned>(std::max(1.0, std::min(static_cast<double>(count), std::ceil(cpu_quota()))));
}

}  // namespace grader
