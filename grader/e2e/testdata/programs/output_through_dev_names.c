// verdict: AC
#define _GNU_SOURCE
#include <stdio.h>

int main(void) {
    int number;
    FILE *in = fopen("/dev/stdin", "r"), *out = fopen("/dev/stdout", "w"), *err = fopen("/dev/stderr", "w");
    return !in || !out || !err || fscanf(in, "%d", &number) != 1 || fputs("ok\n", out) < 0;
}
