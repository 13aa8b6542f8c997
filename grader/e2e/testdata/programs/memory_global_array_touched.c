// verdict: MLE
// flags: --memory 64MiB
// message: memory limit
#define _GNU_SOURCE
#include <stdio.h>

static volatile char big[200 << 20];
int main(void) {
    for (int i = 0; i < 200 << 20; i += 4096) big[i] = 1;
    puts("ok");
}
