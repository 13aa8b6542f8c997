// verdict: MLE
// flags: --memory 64MiB
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
    for (int child = 0; child < 4; child++) {
        if (fork() != 0) continue;
        volatile char *block = malloc(30 << 20);
        for (int i = 0; i < 30 << 20; i += 4096) block[i] = 1;
        sleep(3);
        _exit(0);
    }
    while (wait(NULL) > 0) {}
    puts("ok");
}
