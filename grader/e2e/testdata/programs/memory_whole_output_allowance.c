// verdict: AC
// flags: --memory 32MiB --output-limit 64MiB
#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>

int main(void) {
    static char spaces[1 << 16];
    memset(spaces, ' ', sizeof spaces);
    fputs("ok", stdout);
    fwrite(spaces, 1, sizeof spaces - 2, stdout);
    for (int i = 1; i < 1024; i++) fwrite(spaces, 1, sizeof spaces, stdout);
}
