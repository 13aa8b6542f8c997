// verdict: TLE
// flags: --time 20ms
// message: wall-clock limit
#define _GNU_SOURCE
#include <unistd.h>

int main(void) { return sleep(20); }
