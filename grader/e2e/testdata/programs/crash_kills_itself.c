// verdict: RTE
// message: SIGKILL
#define _GNU_SOURCE
#include <signal.h>

int main(void) { return raise(SIGKILL); }
