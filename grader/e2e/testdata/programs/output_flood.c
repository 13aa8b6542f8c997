// verdict: OLE
// flags: --output-limit 1MiB
// message: output limit of 1 MiB
#define _GNU_SOURCE
#include <stdio.h>

int main(void) {
    for (int i = 0; i < 20000000; i++) puts("flood");
}
