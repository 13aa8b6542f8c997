// without FEATURES COMMAND...: runs a command as on a host that lacks them. FEATURES holds any of
//   namespaces  no user namespace can be made, as in a default container
//   mounts      one can, but its mounts are denied, as on Ubuntu 24.04
//   landlock    the kernel has none
//   listener    an outer sandbox holds the one seccomp listener, as on WSL 2
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 3) return 125;
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    if (strstr(argv[1], "namespaces")) {
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(unshare), 0);
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1,
                         SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER));
    }
    if (strstr(argv[1], "mounts")) seccomp_rule_add(filter, SCMP_ACT_ERRNO(EACCES), SCMP_SYS(mount), 0);
    if (strstr(argv[1], "landlock")) seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
    if (strstr(argv[1], "listener")) seccomp_rule_add(filter, SCMP_ACT_NOTIFY, SCMP_SYS(acct), 0);
    if (seccomp_load(filter) != 0) return 125;
    if (strstr(argv[1], "listener")) fcntl(seccomp_notify_fd(filter), F_SETFD, 0);
    execv(argv[2], argv + 2);
    return 125;
}
