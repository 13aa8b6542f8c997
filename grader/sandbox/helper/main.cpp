// grader-sandbox: the helper that the grader keeps for each job slot.
//
//     grader --- helper --- box --- program
//        `--------------------'
//
// The helper only makes boxes and cleans up after them. A box is a copy of the helper that confines itself once (for
// the namespaces level it is the first process of new user, mount, PID, IPC, UTS and network namespaces, under a
// system call filter) and then takes commands straight from the grader. So a run costs little more than vfork and
// exec, and its parent is small enough for its peak memory to be true. The box outlives each program, watches it,
// and kills whatever it left. For Python a box keeps a started interpreter too, and has that fork: see fork_server.hpp.
//
// Everything ends by the closing of a channel: when the grader exits, however it does, each box kills its program
// and exits, and the helper removes their cgroups and folders. Neither is in the grader's session, so a signal to the
// grader's process group does not cut that short.
#include <linux/sched.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <memory>

#include "grader/base/files.hpp"
#include "grader/sandbox/helper/box_process.hpp"
#include "grader/sandbox/helper/identity.hpp"

namespace grader::helper {
namespace {

constexpr int grader_channel = STDIN_FILENO;

void detach_from_grader() {
    setsid();
    if (chdir("/") != 0) throw_errno("enter", "/");
    umask(022);
    if (syscall(SYS_close_range, 3, ~0U, 0) != 0) {
        for (int fd = 3; fd < 65536; ++fd) close(fd);
    }
    for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
}

/// Also blocks the signals that a service manager sends to a whole service: the grader decides when runs end.
Fd watch_children() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    Fd watch(signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK));
    for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, signal);
    sigprocmask(SIG_SETMASK, &signals, nullptr);
    return watch;
}

/// Like fork(). `in_cgroup` tells whether the child started in the group, which is far quicker than moving there.
pid_t fork_box(Isolation isolation, const Cgroup* cgroup, bool& in_cgroup) {
    const std::uint64_t flags = isolation != Isolation::Namespaces ? 0
                                                                   : CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID |
                                                                         CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWNET;
    long pid = -1;
    if (cgroup != nullptr && cgroup->unified_folder() >= 0) {
        clone_args arguments{.flags = flags | CLONE_INTO_CGROUP, .exit_signal = SIGCHLD};
        arguments.cgroup = static_cast<std::uint64_t>(cgroup->unified_folder());
        pid = syscall(SYS_clone3, &arguments, sizeof arguments);
    }
    in_cgroup = pid >= 0;
    if (pid < 0) pid = syscall(SYS_clone, flags | SIGCHLD, 0, 0, 0, 0);
    if (pid < 0) throw_errno(flags == 0 ? "start a process" : "create namespaces");
    return static_cast<pid_t>(pid);
}

class Helper {
public:
    explicit Helper(protocol::Setup setup)
        : setup_(std::move(setup)),
          filters_(setup_.isolation, setup_.landlock_version),
          fork_server_library_(sealed_file(try_read_file(setup_.fork_server_library).value_or(""))) {
        Cgroup::remove_abandoned(setup_.cgroups);
        if (setup_.isolation != Isolation::Namespaces) BoxFolder::remove_abandoned(setup_.temp_directory);
    }

    void serve() {
        const Fd children = watch_children();
        while (true) {
            pollfd events[] = {{children.get(), POLLIN, 0}, {grader_channel, POLLIN, 0}};
            poll(events, 2, -1);
            signalfd_siginfo ignored{};
            if (events[0].revents != 0 && read(children.get(), &ignored, sizeof ignored) > 0) reap_boxes(WNOHANG);
            if (events[1].revents == 0) continue;
            std::optional<protocol::Message> request = protocol::Message::receive(grader_channel);
            if (!request) return reap_boxes(0);
            const Fd channel = request->take_descriptor();
            try {
                open_box(protocol::decode_view(*request), channel.get());
            } catch (const std::exception& error) {
                protocol::Message(protocol::Kind::Failure).put_text(error.what()).send(channel.get());
            }
        }
    }

private:
    struct Belongings {
        std::unique_ptr<Cgroup> cgroup;
        std::unique_ptr<BoxFolder> folder;
    };

    std::unique_ptr<Cgroup> take_cgroup() {
        if (setup_.cgroups.accounting == Accounting::Process) return nullptr;
        if (idle_cgroups_.empty()) return std::make_unique<Cgroup>(setup_.cgroups);
        std::unique_ptr<Cgroup> cgroup = std::move(idle_cgroups_.back());
        idle_cgroups_.pop_back();
        return cgroup;
    }

    void open_box(const View& view, int channel) {
        Belongings belongings{take_cgroup(), nullptr};
        if (setup_.isolation != Isolation::Namespaces) {
            belongings.folder = std::make_unique<BoxFolder>(setup_.temp_directory, view, identity_);
        }
        Pipe gate = make_pipe();
        bool in_cgroup = false;
        const pid_t box = fork_box(setup_.isolation, belongings.cgroup.get(), in_cgroup);
        if (box == 0) {
            gate.write.reset();
            char go = 0;
            if (read(gate.read.get(), &go, 1) != 1) _exit(1);
            run_box({setup_, view, identity_, filters_, belongings.cgroup.get(), in_cgroup, belongings.folder.get(),
                     channel, fork_server_library_.get()});
        }
        boxes_.emplace(box, std::move(belongings));
        if (setup_.isolation == Isolation::Namespaces) identity_.map_into(box);
        write_all(gate.write.get(), "!");
    }

    /// Cgroups are used again: a removed one lingers in the kernel while file pages are charged to it.
    void reap_boxes(int options) {
        for (pid_t box = 0; (box = waitpid(-1, nullptr, options)) > 0;) {
            auto ended = boxes_.extract(box);
            if (ended && ended.mapped().cgroup) idle_cgroups_.push_back(std::move(ended.mapped().cgroup));
        }
    }

    const protocol::Setup setup_;
    const Identity identity_;
    const SyscallFilters filters_;
    const Fd fork_server_library_;
    std::map<pid_t, Belongings> boxes_;
    std::vector<std::unique_ptr<Cgroup>> idle_cgroups_;
};

}  // namespace
}  // namespace grader::helper

int main() {
    using namespace grader;
    try {
        helper::detach_from_grader();
        std::optional<protocol::Message> setup = protocol::Message::receive(helper::grader_channel);
        if (!setup) return 1;
        helper::Helper(protocol::decode_setup(*setup)).serve();
        return 0;
    } catch (const std::exception&) {
        return 1;
    }
}
