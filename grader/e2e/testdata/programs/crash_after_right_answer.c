// verdict: RTE
// message: SIGABRT
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    puts("ok");
    fflush(stdout);
    abort();
}
