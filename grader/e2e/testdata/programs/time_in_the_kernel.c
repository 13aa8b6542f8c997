// verdict: TLE
// flags: --time 100ms
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int main(void) {
    static char buffer[1 << 20];
    const int random = open("/dev/urandom", O_RDONLY);
    while (clock() < CLOCKS_PER_SEC) {
        if (read(random, buffer, sizeof buffer) < 0) return 1;
    }
    puts("ok");
}
