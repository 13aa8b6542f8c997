// verdict: AC
// flags: --memory 64MiB
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    void *volatile block = malloc(1ULL << 45);
    puts(block == NULL ? "ok" : "granted");
}
