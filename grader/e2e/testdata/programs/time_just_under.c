// verdict: AC
// flags: --time 100ms
#define _GNU_SOURCE
#include <stdio.h>
#include <time.h>

static void spin(double seconds) {
    struct timespec now;
    do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while (now.tv_sec + now.tv_nsec / 1e9 < seconds);
}
int main(void) {
    spin(0.085);
    puts("ok");
}
