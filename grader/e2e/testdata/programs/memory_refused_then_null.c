// verdict: MLE
// flags: --memory 64MiB
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    volatile char *block = malloc(1ULL << 45);
    block[0] = 1;
    puts("ok");
}
