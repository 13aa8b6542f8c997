// verdict: AC
// flags: --memory 64MiB
// One byte in every huge page.
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

static volatile char big[1 << 30];
int main(void) {
    volatile char *block = malloc(1 << 30);
    for (int i = 0; i < 1 << 30; i += 2 << 20) big[i] = block[i] = 1;
    puts("ok");
}
