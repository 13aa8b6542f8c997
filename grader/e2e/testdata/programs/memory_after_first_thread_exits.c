// verdict: MLE
// flags: --memory 32MiB --time 20s
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static void *grow(void *unused) {
    usleep(20000);
    volatile char *block = malloc(48 << 20);
    for (int i = 0; i < 48 << 20; i += 4096) block[i] = 1;
    sleep(30);
    return unused;
}
int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, grow, NULL);
    pthread_exit(NULL);
}
