// verdict: AC
// flags: --memory 64MiB
// Pages that a fork shares count once.
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
    volatile char *block = malloc(30 << 20);
    for (int i = 0; i < 30 << 20; i += 4096) block[i] = 1;
    for (int child = 0; child < 4; child++) {
        if (fork() != 0) continue;
        usleep(100000);
        _exit(0);
    }
    while (wait(NULL) > 0) {}
    puts("ok");
}
