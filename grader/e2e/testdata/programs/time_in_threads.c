// verdict: TLE
// flags: --time 100ms
#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <time.h>

static void spin(double seconds) {
    struct timespec now;
    do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while (now.tv_sec + now.tv_nsec / 1e9 < seconds);
}
static void *work(void *unused) {
    spin(0.06);
    return unused;
}
int main(void) {
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) pthread_create(&threads[i], NULL, work, NULL);
    for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);
    puts("ok");
}
