// verdict: AC
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(void) {
    for (int fd = 3; fd < 500; fd++) {
        if (fcntl(fd, F_GETFD) >= 0) return printf("descriptor %d\n", fd) < 0;
    }
    struct rlimit core;
    getrlimit(RLIMIT_CORE, &core);
    unsigned header[2] = {0x20080522, 0}, sets[6];
    syscall(SYS_capget, header, sets);
    if (core.rlim_max > 1) puts("may dump core");
    if (getuid() == 0 || geteuid() == 0 || getegid() == 0) puts("root");
    if (sets[0] | sets[1] | sets[3] | sets[4]) puts("has capabilities");
    if (getenv("XDG_CACHE_HOME")) puts("has the grader's environment");
    puts("ok");
}
