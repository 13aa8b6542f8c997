#include "grader/sandbox/helper/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "grader/sandbox/helper/box_folder.hpp"
#include "grader/sandbox/helper/kernel_text.hpp"

namespace grader::helper {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr auto sampling_period = 10ms;
constexpr int most_wall_extension = 5;
constexpr std::size_t error_tail_bytes = 2 * KiB;

/// The cgroup counts kernel memory and files in memory too, so its cap lies above the limit by all that they may take.
std::uint64_t cgroup_cap(const RunLimits& limits, std::uint64_t scratch_bytes) {
    return limits.memory + limits.memory / 64 + limits.output + scratch_bytes + 16 * MiB;
}

/// How many times slower other runs can make a program; 1 if there is no known bound. A small program keeps to its
/// core's own cache, so only a second thread of that core slows it much.
double most_slowdown(std::uint64_t memory, bool cores_shared) {
    if (memory <= 4 * MiB && !cores_shared) return 1.3;
    return memory <= 16 * MiB ? 2 : 1;
}

std::uint64_t out_of_memory_kills_on_host(int proc) {
    const Fd file(openat(proc, "vmstat", O_RDONLY | O_CLOEXEC));
    const std::string counters = file ? read_start(file.get()) : "";
    const std::size_t at = counters.find("\noom_kill ");
    return at == std::string::npos ? 0 : std::stoull(counters.substr(counters.find(' ', at), 24));
}

Duration duration_of(const timeval& time) {
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

/// Reads what is waiting on the error pipe, keeping its start and its end. False if there was nothing.
bool read_error_output(int pipe, std::size_t kept, RunResult& result) {
    char buffer[16 * KiB];
    const ssize_t count = read(pipe, buffer, sizeof buffer);
    if (count <= 0) return false;
    std::string_view text(buffer, static_cast<std::size_t>(count));
    const std::size_t room = std::min(std::min<std::size_t>(kept, 64 * KiB) - result.error_output.size(), text.size());
    result.error_output += text.substr(0, room);
    text.remove_prefix(room);
    result.error_output_truncated |= !text.empty();
    result.error_tail += text.substr(text.size() - std::min(text.size(), error_tail_bytes));
    result.error_tail.erase(0, result.error_tail.size() - std::min(result.error_tail.size(), error_tail_bytes));
    return true;
}

}  // namespace

struct Supervisor::Run {
    const Command& command;
    int output_file;
    int error_pipe;
    Duration cgroup_cpu_before;
    Clock::time_point started;
    Launched program;
    ProcessTree tree;
    RunResult result;
    bool ended = false;
    bool sampled = false;
    bool out_of_memory = false;
    bool lost_a_process_to_host = false;
    bool out_of_wall_time = false;
    std::optional<RunResult> at_cpu_limit;  ///< Set once it is in overtime.
};

Supervisor::Supervisor(const Confinement& box, Inbox& inbox)
    : box_(box),
      inbox_(inbox),
      fork_server_(box),
      memory_events_(box.cgroup != nullptr ? box.cgroup->memory_events() : Cgroup::MemoryEvents()),
      host_kills_(out_of_memory_kills_on_host(box.proc.get())) {}

RunResult Supervisor::run(const Command& command, Fd input, Fd output) {
    if (box_.cgroup != nullptr) box_.cgroup->cap_memory(cgroup_cap(command.limits, box_.scratch_bytes));
    fork_server_.prepare(command);
    const Pipe errors = make_pipe();
    fcntl(errors.read.get(), F_SETFL, O_NONBLOCK);
    const Duration cgroup_cpu = cgroup_cpu_of_programs();
    const Clock::time_point started = Clock::now();
    const std::optional<Launched> forked = fork_server_.fork(command, errors.write.get());
    const Launched program = forked ? *forked : launch(box_, command, errors.write.get());
    // A pipe must close when the program closes it; a file is kept, to watch its size.
    input.reset();
    if (output && lseek(output.get(), 0, SEEK_CUR) < 0) output.reset();
    Run run{command,
            output.get(),
            errors.read.get(),
            cgroup_cpu,
            started,
            program,
            ProcessTree(box_.proc.get(), program.pid, fork_server_.pid(), command.limits.memory)};

    watch(run);
    run.result.wall = std::chrono::duration_cast<Duration>(Clock::now() - started);
    reap_all(run);
    run.result.memory = std::max(run.result.memory, program.least_memory);
    while (read_error_output(run.error_pipe, command.error_output_kept, run.result)) {
    }
    if (run.sampled || run.result.signal == SIGKILL) measure_by_cgroup(run);
    if (run.out_of_memory) run.result.memory = std::max(run.result.memory, command.limits.memory);
    run.result.exceeded = exceeded_limit(run);
    if (const std::optional<RunResult>& at_limit = run.at_cpu_limit) {
        run.result.exceeded = Limit::Cpu;
        run.result.cpu = at_limit->cpu;
        run.result.wall = at_limit->wall;
        run.result.memory = at_limit->memory;
    }
    refuse_if_killed_by_host(run);
    return std::move(run.result);
}

void Supervisor::watch(Run& run) {
    // The rule that lets a program read its own /proc folder lasts only while something keeps that folder open.
    const Fd pinned(box_.landlock ? openat(box_.proc.get(), std::to_string(run.program.pid).c_str(), O_PATH | O_CLOEXEC)
                                  : -1);
    const Fd process(static_cast<int>(syscall(SYS_pidfd_open, run.program.pid, 0)));
    if (!process) {
        const int cause = errno;
        reap_all(run);
        errno = cause;
        throw_errno("watch", run.command.argv[0]);
    }
    for (Clock::time_point next_sample = run.started + sampling_period;;) {
        pollfd events[] = {{process.get(), POLLIN, 0},
                           {inbox_.channel(), POLLIN, 0},
                           {run.error_pipe, POLLIN, 0},
                           {box_.notifications.get(), POLLIN, 0}};
        const auto wait = std::chrono::ceil<std::chrono::milliseconds>(next_sample - Clock::now());
        poll(events, std::size(events), static_cast<int>(std::max(wait, 0ms).count()));
        run.ended = events[0].revents != 0;
        run.result.cancelled = !run.ended && events[1].revents != 0 && inbox_.asks_to_cancel();
        if (run.ended || run.result.cancelled) return;
        if (events[2].revents != 0) read_error_output(run.error_pipe, run.command.error_output_kept, run.result);
        if (events[3].revents != 0) answer_notification(run);
        if (Clock::now() < next_sample) continue;
        if (!within_limits(run)) return;
        next_sample = Clock::now() + sampling_period;
    }
}

void Supervisor::answer_notification(Run& run) const {
    const std::optional<Notification> notification = receive_notification(box_.notifications.get());
    if (!notification) return;
    const bool allocation = notification->kind == Notification::Kind::HugeAllocation;
    run.result.allocation_refused |= allocation;
    if (!allocation && run.result.denied_call.empty()) run.result.denied_call = notification->call;
    refuse(box_.notifications.get(), *notification, allocation ? ENOMEM : EPERM);
}

bool Supervisor::within_limits(Run& run) {
    run.sampled = true;
    run.tree.sample();
    run.result.cpu = std::max(run.result.cpu, run.tree.cpu() - run.program.setup_cpu);
    run.result.memory = run.tree.peak_memory();
    measure_by_cgroup(run);
    run.out_of_wall_time = out_of_wall_time(run);
    run.result.task_limit_reached |= run.tree.tasks() >= run.command.limits.tasks;
    const Limit exceeded = exceeded_limit(run);
    if (exceeded == Limit::Wall) run.result.timeout_certain = has_slept_throughout(run);
    return run.tree.tasks() <= run.command.limits.tasks &&
           (exceeded == Limit::None || (exceeded == Limit::Cpu && within_overtime(run)));
}

bool Supervisor::within_overtime(Run& run) const {
    const double slowdown = most_slowdown(run.result.memory, box_.cores_shared);
    if (!run.command.limits.overtime || slowdown == 1 || run.out_of_wall_time) return false;
    if (!run.at_cpu_limit) {
        run.at_cpu_limit = run.result;
        run.at_cpu_limit->wall = std::chrono::duration_cast<Duration>(Clock::now() - run.started);
    }
    run.result.timeout_certain = run.result.cpu > slowdown * run.command.limits.cpu;
    return !run.result.timeout_certain;
}

/// Other runs can take a program's CPU or its disk, but cannot make it sleep.
bool Supervisor::has_slept_throughout(const Run& run) {
    const Duration limit = run.command.limits.wall;
    return Clock::now() - run.started - run.tree.wait_for_cpu() > limit &&
           run.result.cpu + run.tree.disk_waits() * sampling_period < limit / 20;
}

bool Supervisor::out_of_wall_time(const Run& run) const {
    const Clock::duration elapsed = Clock::now() - run.started;
    const Duration limit = run.command.limits.wall;
    return elapsed > limit && (elapsed > most_wall_extension * limit || elapsed - run.tree.wait_for_cpu() > limit);
}

void Supervisor::kill_all(const Run& run) const {
    kill(box_.isolation == Isolation::Namespaces ? -1 : -run.program.pid, SIGKILL);
    if (box_.isolation != Isolation::None) return;
    // Only here can a process have left the group. Each becomes our child once its parent is dead.
    for (const std::string& name : entries_starting(box_.proc.get(), ".", "")) {
        const pid_t pid = std::atoi(name.c_str());
        if (pid <= 0) continue;
        const auto parent = static_cast<pid_t>(KernelText(box_.proc.get(), name + "/status").number_after("PPid:"));
        if (parent == getpid()) kill(pid, SIGKILL);
    }
}

void Supervisor::reap_all(Run& run) {
    // Clearing up after a run cannot spare the server.
    const bool keeps_server = run.ended && fork_server_.is_alone_with(run.program.pid);
    if (!keeps_server) fork_server_.stop();
    Duration cpu = -run.program.setup_cpu;
    std::uint32_t reaped = 0;
    int status = 0;
    rusage usage{};
    // Usually the program has ended and left nothing, and no signal is needed.
    for (pid_t pid = 0; (pid = wait4(keeps_server ? run.program.pid : -1, &status, __WALL | WNOHANG, &usage)) >= 0;) {
        if (pid == 0) {
            kill_all(run);
            pid = wait4(-1, &status, __WALL, &usage);
        }
        ++reaped;
        cpu += duration_of(usage.ru_utime) + duration_of(usage.ru_stime);
        run.result.memory = std::max(run.result.memory, static_cast<std::uint64_t>(usage.ru_maxrss) * KiB);
        if (pid != run.program.pid) continue;
        run.result.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        run.result.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }
    run.result.task_limit_reached |= reaped >= run.command.limits.tasks;
    run.result.cpu = std::max(run.result.cpu, cpu);
}

/// A program that dies within its limits because the machine is short of memory has earned no verdict.
void Supervisor::refuse_if_killed_by_host(const Run& run) {
    if (!run.ended || run.result.succeeded() || run.result.exceeded != Limit::None) return;
    if (!run.lost_a_process_to_host) {
        if (box_.cgroup != nullptr || run.result.signal != SIGKILL) return;
        const std::uint64_t kills = out_of_memory_kills_on_host(box_.proc.get());
        if (kills == std::exchange(host_kills_, kills)) return;
    }
    throw Error("launch_failed", "the host ran out of memory and killed a program that had used only " +
                                     format_size(run.result.memory) + "; free some memory, or lower -j");
}

Duration Supervisor::cgroup_cpu_of_programs() const {
    if (box_.cgroup == nullptr) return {};
    // Reading our own clock first also brings the group's count of our time up to date.
    const Duration own = read_clock(CLOCK_THREAD_CPUTIME_ID);
    return box_.cgroup->cpu_used() - own;
}

void Supervisor::measure_by_cgroup(Run& run) {
    if (box_.cgroup == nullptr) return;
    const Cgroup::MemoryEvents events = box_.cgroup->memory_events();
    if (events.kills != memory_events_.kills) {
        const bool at_cap = events.cap_reached != std::exchange(memory_events_, events).cap_reached;
        (at_cap ? run.out_of_memory : run.lost_a_process_to_host) = true;
    }
    // The group's count adds only what children that nobody waited for have used; otherwise it is the rougher figure.
    const Duration cpu = cgroup_cpu_of_programs() - run.cgroup_cpu_before - run.program.setup_cpu;
    if (cpu > run.result.cpu + 5ms) run.result.cpu = cpu;
}

Limit Supervisor::exceeded_limit(const Run& run) const {
    const RunLimits& limits = run.command.limits;
    if (run.out_of_memory || run.result.memory > limits.memory) return Limit::Memory;
    struct stat output {};
    struct statfs scratch {};
    const bool printed_too_much = run.output_file >= 0 && fstat(run.output_file, &output) == 0 &&
                                  static_cast<std::uint64_t>(output.st_size) > limits.output;
    const bool filled_scratch =
        box_.isolation == Isolation::Namespaces
            ? fstatfs(box_.scratch.get(), &scratch) == 0 && (scratch.f_bfree == 0 || scratch.f_ffree == 0)
            : holds_more_than(box_.scratch.get(), box_.scratch_bytes);
    if (printed_too_much || filled_scratch || run.result.signal == SIGXFSZ) return Limit::Output;
    if (run.result.cpu > limits.cpu) return Limit::Cpu;
    return run.out_of_wall_time ? Limit::Wall : Limit::None;
}

}  // namespace grader::helper
