#include "grader/store/process_mark.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

struct ProcessState {
    bool zombie = false;
    std::string started;
};

std::optional<ProcessState> process_state(const std::string& pid) {
    const std::string stat = try_read_file("/proc/" + pid + "/stat", 4096).value_or("");
    // The fields are counted from the end of the command's name, which may hold anything.
    const std::vector<std::string> fields = split_words(std::string_view(stat).substr(stat.rfind(')') + 1));
    constexpr std::size_t start_time = 19;
    if (fields.size() <= start_time) return std::nullopt;
    return ProcessState{fields[0] == "Z" || fields[0] == "X", fields[start_time]};
}

/// Empty unless /proc counts processes as we do.
std::string pid_space() {
    std::error_code failure;
    const std::string boot(trim(try_read_file("/proc/sys/kernel/random/boot_id", 64).value_or("")));
    const std::string space = fs::read_symlink("/proc/self/ns/pid", failure);
    const bool ours = fs::read_symlink("/proc/self", failure) == std::to_string(getpid());
    return boot.empty() || space.empty() || !ours ? "" : boot + "/" + space;
}

}  // namespace

std::string process_mark() {
    const std::string space = pid_space();
    const std::optional<ProcessState> state = process_state("self");
    return space.empty() || !state ? "" : space + " " + std::to_string(getpid()) + " " + state->started;
}

bool has_ended(std::string_view mark) {
    const std::vector<std::string> parts = split_words(mark);
    if (parts.size() != 3 || parts[0] != pid_space()) return false;
    if (const auto state = process_state(parts[1])) return state->zombie || state->started != parts[2];
    // /proc may hide other users' processes.
    const auto pid = static_cast<pid_t>(std::strtol(parts[1].c_str(), nullptr, 10));
    return pid > 0 && kill(pid, 0) != 0 && errno == ESRCH;
}

}  // namespace grader
