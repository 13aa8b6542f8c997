// verdict: AC
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
    for (int i = 0; i < 600; i++) {
        const pid_t child = fork();
        if (child == 0) _exit(sleep(20));
        if (child < 0) return puts(errno == EAGAIN && i > 100 ? "ok" : "too few") < 0;
    }
    puts("no limit");
}
