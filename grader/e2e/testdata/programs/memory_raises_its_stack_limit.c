// verdict: AC
#include <stdio.h>
#include <sys/resource.h>

int main(void) { puts(setrlimit(RLIMIT_STACK, &(struct rlimit){1 << 30, RLIM_INFINITY}) == 0 ? "ok" : "refused"); }
