// verdict: AC
// flags: --output-limit 1MiB
#define _GNU_SOURCE
#include <stdio.h>

int main(void) {
    static char block[1 << 20];
    for (int i = 0; i < 30; i++) fwrite(block, 1, sizeof block, stderr);
    puts("ok");
}
