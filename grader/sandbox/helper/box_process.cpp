#include "grader/sandbox/helper/box_process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "grader/sandbox/helper/kernel_text.hpp"
#include "grader/sandbox/helper/mount_view.hpp"
#include "grader/sandbox/helper/supervisor.hpp"

namespace grader::helper {
namespace {

/// The helper's descriptors include its channel and other boxes' cgroups and folders.
void close_inherited(const BoxPlan& plan) {
    std::vector<int> kept = plan.cgroup != nullptr ? plan.cgroup->descriptors() : std::vector<int>();
    kept.insert(kept.end(), {plan.channel, plan.fork_server_library});
    dup2(STDERR_FILENO, STDIN_FILENO);
    for (const std::string& name : entries_starting(AT_FDCWD, "/proc/self/fd", "")) {
        const int fd = std::stoi(name);
        if (fd > STDERR_FILENO && std::find(kept.begin(), kept.end(), fd) == kept.end()) close(fd);
    }
}

/// What every program inherits.
void set_lasting_limits() {
    // Huge pages would make a sparsely used array count as resident on some hosts only.
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    // A limit of 1, unlike 0, also keeps a crash reporter from being started.
    set_limit(RLIMIT_CORE, 1);
    set_limit(RLIMIT_NOFILE, 512);
    set_limit(RLIMIT_MEMLOCK, 64 * KiB);
    set_limit(RLIMIT_SIGPENDING, 4096);
    for (const int resource : {RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU}) set_limit(resource, RLIM_INFINITY);
}

bool counts_tasks_by_user_namespace() {
    utsname host{};
    uname(&host);
    return strverscmp(host.release, "5.14") >= 0;
}

Confinement confine(const BoxPlan& plan, std::vector<std::string>& share_paths, Fd& replaceable) {
    Confinement box{.isolation = plan.setup.isolation,
                    .scratch_bytes = plan.view.scratch_bytes,
                    .cgroup = plan.cgroup,
                    .cores_shared = plan.setup.cores_shared,
                    .fork_server_library = plan.fork_server_library};
    setsid();
    if (plan.cgroup != nullptr && !plan.in_cgroup) plan.cgroup->join();
    close_inherited(plan);
    set_lasting_limits();
    box.oom_score = Fd(open("/proc/self/oom_score_adj", O_RDWR | O_CLOEXEC));
    box.own_oom_score = KernelText(box.oom_score.get()).text();

    if (plan.folder == nullptr) {
        replaceable = enter_mounted_view(plan.view, plan.identity);
        box.has_own_task_count = counts_tasks_by_user_namespace();
        box.scratch_path = mounted_scratch;
        for (const View::Share& share : plan.view.shares) share_paths.push_back(fs::path(mounted_shares) / share.name);
    } else {
        box.scratch_path = plan.folder->scratch();
        share_paths = plan.folder->share_paths();
        if (plan.view.has_replaceable_share()) replaceable = open_file(share_paths[0], O_PATH | O_DIRECTORY);
        if (prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0) throw_errno("adopt orphans");
    }
    plan.identity.assume(plan.folder != nullptr && plan.folder->has_closed_toolchain());
    if (box.isolation == Isolation::Landlock) {
        box.landlock.emplace(plan.setup.landlock_version, plan.view, share_paths, box.scratch_path);
    }
    box.scratch = open_file(box.scratch_path, O_RDONLY | O_DIRECTORY);
    if (fchdir(box.scratch.get()) != 0) throw_errno("enter", box.scratch_path);
    box.proc = open_file("/proc", O_RDONLY | O_DIRECTORY);
    box.filters = &plan.filters;
    box.notifications = plan.filters.confine_box();
    return box;
}

void serve_commands(const Confinement& box, int channel) {
    Inbox inbox(channel);
    Supervisor supervisor(box, inbox);
    while (std::optional<protocol::Message> request = inbox.next_run()) {
        protocol::Message reply(protocol::Kind::Failure);
        try {
            Fd input;
            Fd output;
            const Command command = protocol::decode_command(*request, input, output);
            std::optional<protocol::ScratchState> required;
            request->take(required);
            const bool may_start = !required || *required == protocol::scratch_state_of(box.scratch.get());
            reply = protocol::encode(may_start ? supervisor.run(command, std::move(input), std::move(output))
                                               : RunResult{.cancelled = true});
        } catch (const Error& error) {
            reply.put_text(error.what());
        }
        reply.send(channel);
    }
}

}  // namespace

void run_box(const BoxPlan& plan) {
    try {
        std::vector<std::string> share_paths;
        Fd replaceable;
        const Confinement box = confine(plan, share_paths, replaceable);
        protocol::Message ready(protocol::Kind::Ready);
        ready.put_text(box.scratch_path.native())
            .put_texts(share_paths)
            .send(plan.channel, {box.scratch.get(), replaceable.get()});
        replaceable.reset();
        serve_commands(box, plan.channel);
    } catch (const std::exception& error) {
        protocol::Message(protocol::Kind::Failure).put_text(error.what()).send(plan.channel);
    }
    _exit(0);
}

}  // namespace grader::helper
