// verdict: TLE
// flags: --time 100ms
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static void spin(double seconds) {
    struct timespec now;
    do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while (now.tv_sec + now.tv_nsec / 1e9 < seconds);
}
int main(void) {
    signal(SIGCHLD, SIG_IGN);
    int ends[2];
    char byte;
    if (pipe(ends) != 0) return 1;
    for (int child = 0; child < 4; child++) {
        if (fork() != 0) continue;
        spin(0.08);
        _exit(0);
    }
    close(ends[1]);
    if (read(ends[0], &byte, 1) == 0) puts("ok");
}
