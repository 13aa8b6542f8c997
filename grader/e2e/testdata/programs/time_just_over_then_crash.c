// verdict: TLE
// flags: --time 100ms
#define _GNU_SOURCE
#include <stdlib.h>
#include <time.h>

static void spin(double seconds) {
    struct timespec now;
    do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while (now.tv_sec + now.tv_nsec / 1e9 < seconds);
}
int main(void) {
    spin(0.103);
    abort();
}
