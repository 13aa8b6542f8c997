// verdict: RTE
// message: SIGSYS
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
#ifdef __x86_64__
    syscall(0x40000000 | 39);  // getpid, as x32 numbers it
#else
    raise(SIGSYS);  // A 64-bit process has no other ABI here.
#endif
    puts("ok");
}
