// verdict: MLE
// flags: --memory 16MiB
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    volatile char *block = malloc(18 << 20);
    for (int i = 0; i < 18 << 20; i += 4096) block[i] = 1;
    free((void *)block);
    puts("ok");
}
