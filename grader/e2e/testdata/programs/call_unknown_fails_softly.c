// verdict: AC
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

int main(void) { puts(syscall(999) < 0 && errno == ENOSYS ? "ok" : "no"); }
