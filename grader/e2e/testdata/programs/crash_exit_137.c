// verdict: RTE
// message: code 137
#define _GNU_SOURCE
#include <stdio.h>

int main(void) { return puts("ok") >= 0 ? 137 : 0; }
