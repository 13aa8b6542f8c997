// verdict: MLE
// flags: --memory 64MiB
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    for (int i = 0; i < 400; i++) {
        volatile char *block = malloc(1 << 20);
        for (int j = 0; j < 1 << 20; j += 4096) block[j] = 1;
    }
    puts("ok");
}
