// verdict: AC
// flags: --memory 256MiB
// 200 MiB of stack.
#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>

static int dive(int depth) {
    volatile char frame[1000];
    frame[0] = 1;
    return depth == 0 ? 0 : dive(depth - 1) + frame[0];
}
static void *rest(void *unused) { return unused; }
int main(void) {
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) {
        if (pthread_create(&threads[i], NULL, rest, NULL) != 0) return 1;
    }
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    puts(dive(205000) == 205000 ? "ok" : "no");
}
