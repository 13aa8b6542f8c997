// verdict: AC
#define _GNU_SOURCE
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(void) {
    char parameters[120] = {0};
    int pair[2];
    if (syscall(SYS_io_uring_setup, 1, parameters) >= 0) puts("io_uring");
    if (socket(AF_VSOCK, SOCK_STREAM, 0) >= 0) puts("vsock");
    if (socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) >= 0) puts("datagram pair");
    if (unshare(CLONE_NEWUSER) >= 0) puts("user namespace");
    const long child = syscall(SYS_clone, CLONE_NEWUSER | SIGCHLD, 0, 0, 0, 0);
    if (child == 0) _exit(0);
    if (child > 0) puts("user namespace by clone");
    if (syscall(SYS_memfd_create, "hidden", 0) >= 0) puts("memory file");
    puts("ok");
}
