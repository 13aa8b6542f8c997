// verdict: OLE
// flags: --output-limit 1MiB
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
    signal(SIGXFSZ, SIG_IGN);
    for (int i = 0; i < 1000000; i++) puts("flood");
    sleep(20);
}
