// verdict: TLE
// flags: --time 20ms
// message: wall-clock limit
#define _GNU_SOURCE
#include <pthread.h>
#include <unistd.h>

int main(void) {
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    alarm(20);
    pthread_mutex_lock(&mutex);
    return pthread_mutex_lock(&mutex);
}
