// verdict: RTE
// message: SIGABRT
#define _GNU_SOURCE
#include <assert.h>

int main(int argc, char **argv) { assert(argc == 5 && argv); }
