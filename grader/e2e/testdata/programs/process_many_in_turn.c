// verdict: AC
#define _GNU_SOURCE
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
    for (int i = 0; i < 300; i++) {
        const pid_t child = vfork();
        if (child == 0) _exit(0);
        if (child < 0 || wait(NULL) != child) return 1;
    }
    puts("ok");
}
