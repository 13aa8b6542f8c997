// verdict: RTE
// message: limit of 256 processes
#include <stdio.h>
#include <unistd.h>

int main(void) {
    for (int i = 0; i < 600; i++) {
        const pid_t child = fork();
        if (child == 0) _exit(sleep(20));
        if (child < 0) return 1;
    }
    sleep(1);
    puts("ok");
}
