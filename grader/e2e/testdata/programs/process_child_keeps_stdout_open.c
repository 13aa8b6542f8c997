// verdict: AC
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>

int main(void) {
    if (fork() != 0) return puts("ok") < 0;
    setsid();
    sleep(20);
}
