#include "grader/sandbox/helper/launch.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "grader/sandbox/helper/run_confinement.hpp"

namespace grader::helper {
namespace {

/// Shared with the child, which runs in our memory until it executes the program.
struct Birth {
    const Confinement& box;
    const Command& command;
    RunConfinement confinement;
    std::span<const int> kept;
    std::vector<char*> argv;
    std::vector<char*> environment;
    Duration setup_cpu{};
    const char* failed_step = nullptr;
    int error = 0;
};

std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_for(const Command& command, const std::string& scratch) {
    std::vector<std::string> environment = command.environment;
    for (const std::string& usual : {std::string("PATH=/usr/local/bin:/usr/bin:/bin"), std::string("LANG=C.UTF-8"),
                                     "HOME=" + scratch, "TMPDIR=" + scratch}) {
        const std::string_view name = std::string_view(usual).substr(0, usual.find('=') + 1);
        const auto replaces = [&](const std::string& given) { return given.starts_with(name); };
        if (std::none_of(environment.begin(), environment.end(), replaces)) environment.push_back(usual);
    }
    return environment;
}

/// Where the kernel counts all of the user's tasks as one, its limit can only be a distant backstop.
rlim_t task_cap(const Confinement& box, const RunLimits& limits) {
    if (box.has_own_task_count) return limits.tasks + 1;
    struct sysinfo host {};
    sysinfo(&host);
    return host.procs + 8 * limits.tasks;
}

/// Returns only on failure, with the step that failed.
const char* become_program(Birth& birth) {
    for (const int descriptor : birth.kept) fcntl(descriptor, F_SETFD, 0);
    const RunLimits& limits = birth.command.limits;
    // Only the soft limit: solutions often raise it themselves, and the memory limit holds them anyway.
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = std::min<rlim_t>(stack.rlim_max, std::max(limits.stack != 0 ? limits.stack : limits.memory, MiB));
    setrlimit(RLIMIT_STACK, &stack);
    set_limit(RLIMIT_NPROC, task_cap(birth.box, limits));
    // One byte more than is allowed shows that the limit was passed and not just reached.
    set_limit(RLIMIT_FSIZE, limits.output + 1);
    if (birth.command.ignore_sigpipe) std::signal(SIGPIPE, SIG_IGN);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    if (const char* failed_step = birth.confinement.enter()) return failed_step;
    birth.setup_cpu = read_clock(CLOCK_THREAD_CPUTIME_ID);
    execve(birth.argv[0], birth.argv.data(), birth.environment.data());
    return "run";
}

/// A host that does not allow it costs only the preference.
void set_oom_score(const Confinement& box, std::string_view score) {
    const int earlier_error = errno;
    if (pwrite(box.oom_score.get(), score.data(), score.size(), 0) < 0) errno = earlier_error;
}

int start_child(void* shared) {
    Birth& birth = *static_cast<Birth*>(shared);
    birth.failed_step = become_program(birth);
    birth.error = errno;
    _exit(127);
}

}  // namespace

Launched launch(const Confinement& box, const Command& command, int error_output,
                std::span<const int> server_descriptors) {
    const Fd no_input = command.input < 0 ? open_file("/dev/null", O_RDONLY) : Fd();
    const std::vector<std::string> environment = environment_for(command, box.scratch_path);
    const bool is_server = !server_descriptors.empty();
    const int output = command.output < 0 ? error_output : command.output;
    Birth birth{box,
                command,
                {.streams = {no_input ? no_input.get() : command.input, output,
                             command.merge_error_output ? output : error_output},
                 .directory = command.directory.c_str(),
                 .own_group = box.isolation != Isolation::Namespaces,
                 .proc_folder = is_server ? "/proc" : "/proc/self"},
                server_descriptors,
                pointers_to(command.argv),
                pointers_to(environment)};
    alignas(16) char stack[32 * KiB];
    pid_t pid = 0;
    // A file that was just written stays busy while a process that was forked meanwhile has yet to close its copy.
    for (int attempt = 0; attempt < 200; ++attempt) {
        const Fd ruleset = box.landlock ? box.landlock->make_ruleset() : Fd();
        std::vector<sock_filter> filter = is_server ? std::vector<sock_filter>() : box.filters->run_filter();
        birth.confinement.ruleset = ruleset.get();
        birth.confinement.filter = filter;
        birth.failed_step = nullptr;
        // When memory runs out the kernel is to kill the program, even one that looks smaller than its box.
        set_oom_score(box, "1000");
        pid = clone(start_child, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, &birth);
        set_oom_score(box, box.own_oom_score);
        if (pid < 0) throw_errno("start a process for", command.argv[0]);
        if (birth.failed_step == nullptr) return {pid, birth.setup_cpu};
        waitpid(pid, nullptr, 0);
        if (birth.error != ETXTBSY) break;
        usleep(5000);
    }
    errno = birth.error;
    throw_errno(birth.failed_step, command.argv[0]);
}

void set_limit(int resource, rlim_t value) noexcept {
    rlimit limit{value, value};
    if (setrlimit(resource, &limit) == 0 || getrlimit(resource, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(resource, &limit);
}

Duration read_clock(clockid_t clock) noexcept {
    timespec time{};
    clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

}  // namespace grader::helper
