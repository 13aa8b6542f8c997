// The filters deny by name and allow the rest, so a new C library keeps working. Calls newer than these lists fail
// with ENOSYS, as on an older kernel, and calls for another ABI kill.
#include "grader/sandbox/helper/syscall_filters.hpp"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstring>
#include <memory>

#include "grader/base/text.hpp"
#include "grader/sandbox/helper/landlock.hpp"
#include "grader/sandbox/helper/run_confinement.hpp"

namespace grader::helper {
namespace {

constexpr std::uint32_t last_known_call = 450;
constexpr std::uint32_t first_x32_call = 0x40000000;
constexpr std::uint32_t pretend_success = SCMP_ACT_ERRNO(0);

scmp_arg_cmp is_not(unsigned argument, std::uint64_t value) {
    return {argument, SCMP_CMP_NE, value, 0};
}

/// By default compares the low half alone, as the kernel does for an int.
scmp_arg_cmp is(unsigned argument, std::uint64_t value, std::uint64_t mask = 0xFFFFFFFF) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

class FilterBuilder {
public:
    FilterBuilder() : context_(seccomp_init(SCMP_ACT_ALLOW), seccomp_release) {
        seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    }

    /// `calls` is a list of names; those that this architecture lacks have no effect.
    void rule(std::uint32_t action, std::string_view calls, std::initializer_list<scmp_arg_cmp> conditions = {}) {
        for (const std::string& call : split_words(calls)) {
            const int number = seccomp_syscall_resolve_name(call.c_str());
            errno = -seccomp_rule_add_array(context_.get(), action, number, conditions.size(), conditions.begin());
            if (errno != 0) throw_errno("filter the system call", call);
        }
    }

    /// Follows `start` with the rules.
    std::vector<sock_filter> compile(std::vector<sock_filter> start) {
        const Fd file = make_memory_file();
        if ((errno = -seccomp_export_bpf(context_.get(), file.get())) != 0) throw_errno("compile a seccomp filter");
        const std::string code = read_start(file.get());
        const std::size_t before = start.size();
        start.resize(before + code.size() / sizeof(sock_filter));
        std::memcpy(start.data() + before, code.data(), code.size());
        return start;
    }

private:
    std::unique_ptr<void, void (*)(void*)> context_;
};

void forbid(FilterBuilder& filter, std::uint32_t action) {
    // Reaching into another process.
    filter.rule(action, "ptrace process_vm_readv process_vm_writev process_madvise pidfd_getfd kcmp");
    // Changing the view, or gaining capabilities in a namespace of its own.
    filter.rule(action,
                "mount umount2 pivot_root chroot open_tree move_mount fsopen fsconfig fsmount fspick mount_setattr "
                "unshare setns open_by_handle_at name_to_handle_at");
    filter.rule(action, "clone", {is(0, CLONE_NEWUSER, CLONE_NEWUSER)});
    // Kernel surface that no solution needs.
    filter.rule(action, "bpf perf_event_open userfaultfd fanotify_init syslog quotactl");
    // Objects that outlive a run.
    filter.rule(action,
                "keyctl add_key request_key shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd msgrcv "
                "msgctl mq_open mq_unlink");
    // The network, vsock included, and the host's local sockets.
    filter.rule(action, "socket", {is_not(0, AF_UNIX)});
    filter.rule(action, "connect bind");
}

/// Refusals that runtimes meet in their ordinary start-up, and get round; naming them would mislead.
void refuse_quietly(FilterBuilder& filter) {
    // clone3 hides its flags from a filter, io_uring its operations; memory files hide memory; inotify is a channel.
    filter.rule(SCMP_ACT_ERRNO(ENOSYS),
                "clone3 io_uring_setup io_uring_enter io_uring_register memfd_create memfd_secret inotify_init "
                "inotify_init1");
    filter.rule(SCMP_ACT_ERRNO(EACCES), "socket", {is(0, AF_UNIX, ~0ULL)});
    // One of a datagram pair can send to any address.
    for (const int type : {SOCK_DGRAM, SOCK_RAW}) filter.rule(SCMP_ACT_ERRNO(EACCES), "socketpair", {is(1, type, 0xF)});
    filter.rule(SCMP_ACT_ERRNO(EACCES), "socketpair", {is_not(0, AF_UNIX)});
    // Attributes would survive on the scratch folder; preallocation escapes the limit on a file's size.
    filter.rule(SCMP_ACT_ERRNO(EOPNOTSUPP),
                "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr fallocate");
    // A lock on a shared file is a channel between runs, so locks succeed and do nothing.
    filter.rule(pretend_success, "flock");
    for (const int command : {F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW}) {
        filter.rule(pretend_success, "fcntl", {is(1, command)});
    }
    // Leases and notices are channels too, and an owner is sent signals.
    for (const int command : {F_SETLEASE, F_NOTIFY, F_SETOWN, F_SETOWN_EX}) {
        filter.rule(SCMP_ACT_ERRNO(EPERM), "fcntl", {is(1, command)});
    }
    // Limits and priorities of other processes, the box among them.
    filter.rule(SCMP_ACT_ERRNO(EPERM), "prlimit64 sched_setaffinity sched_setparam sched_setattr", {is_not(0, 0)});
    // Mono names its own threads in this call, and prints on standard output if it fails.
    filter.rule(pretend_success, "sched_setscheduler", {is_not(0, 0)});
    filter.rule(SCMP_ACT_ERRNO(EPERM), "setpriority ioprio_set migrate_pages move_pages");
}

/// The kernel would refuse it too, but then nobody would know why the program died.
void refuse_huge_allocations(FilterBuilder& filter) {
    struct sysinfo host {};
    sysinfo(&host);
    const std::uint64_t all_memory = (std::uint64_t{host.totalram} + host.totalswap) * host.mem_unit;
    filter.rule(SCMP_ACT_NOTIFY, "mmap",
                {{1, SCMP_CMP_GT, all_memory, 0}, is(2, PROT_WRITE, PROT_WRITE), is(3, 0, MAP_NORESERVE)});
}

std::vector<sock_filter> compile_box_filter(bool with_listener) {
    FilterBuilder filter;
    forbid(filter, with_listener ? SCMP_ACT_NOTIFY : SCMP_ACT_ERRNO(EPERM));
    refuse_quietly(filter);
    if (with_listener) refuse_huge_allocations(filter);
    return filter.compile({BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                           BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, first_x32_call, 2, 0),
                           BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, last_known_call, 0, 1),
                           BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS)});
}

std::vector<sock_filter> compile_run_filter(int landlock_version) {
    constexpr std::uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
    FilterBuilder filter;
    // A run stays in one process group, which one signal ends.
    filter.rule(refuse, "setsid setpgid");
    // Landlock does not guard a file's mode, owner or times. Linkers set modes and must not fail.
    filter.rule(pretend_success, "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat");
    // File attributes (FS_IOC_*) and a socket's owner (FIOSETOWN, SIOCSPGRP), by the family of the request.
    for (const int family : {int{'f'}, int{'X'}, 0x89}) filter.rule(refuse, "ioctl", {is(1, family << 8, 0xFF00)});
    // Access mode 3 opens a file that Landlock would allow neither to read nor to write.
    filter.rule(SCMP_ACT_ERRNO(ENOSYS), "openat2");
    for (const auto& [call, flags] : {std::pair{"open", 1U}, std::pair{"openat", 2U}}) {
        filter.rule(refuse, call, {is(flags, O_ACCMODE, O_ACCMODE)});
        if (landlock_version < landlock_with_truncate)
            filter.rule(refuse, call, {is(flags, O_TRUNC, O_ACCMODE | O_TRUNC)});
    }
    if (landlock_version < landlock_with_truncate) filter.rule(refuse, "truncate");
    if (landlock_version < landlock_with_scopes) {
        filter.rule(refuse, "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo", {is_not(0, own_pid_placeholder)});
        filter.rule(refuse, "pidfd_send_signal");
    }
    return filter.compile({});
}

}  // namespace

SyscallFilters::SyscallFilters(Isolation isolation, int landlock_version) {
    if (isolation != Isolation::None) box_filter_ = compile_box_filter(true);
    if (isolation == Isolation::Landlock) run_filter_ = compile_run_filter(landlock_version);
}

Fd SyscallFilters::confine_box() const {
    if (box_filter_.empty()) return {};
    Fd listener(install_filter(box_filter_, SECCOMP_FILTER_FLAG_NEW_LISTENER));
    if (!listener && install_filter(compile_box_filter(false), 0) != 0) throw_errno("install a seccomp filter");
    return listener;
}

std::optional<Notification> receive_notification(int listener) {
    seccomp_notif notice{};
    if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0) return std::nullopt;
    const std::unique_ptr<char, void (*)(void*)> name(
        seccomp_syscall_resolve_num_arch(notice.data.arch, notice.data.nr), std::free);
    Notification notification{notice.id, Notification::Kind::Forbidden,
                              name ? name.get() : std::to_string(notice.data.nr)};
    if (notification.call == "mmap") notification.kind = Notification::Kind::HugeAllocation;
    return notification;
}

void refuse(int listener, const Notification& notification, int error) {
    seccomp_notif_resp response{.id = notification.id, .error = -error};
    ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

}  // namespace grader::helper
