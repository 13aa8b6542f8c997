// verdict: TLE
// flags: --time 20ms
// message: wall-clock limit
#define _GNU_SOURCE
#include <signal.h>
#include <time.h>

int main(void) {
    // The timer ends it even if nothing else does.
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL};
    struct itimerspec later = {.it_value = {20, 0}};
    timer_t timer;
    timer_create(CLOCK_MONOTONIC, &event, &timer);
    timer_settime(timer, 0, &later, NULL);
    return raise(SIGSTOP);
}
