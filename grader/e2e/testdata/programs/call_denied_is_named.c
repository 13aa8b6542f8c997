// verdict: RTE
// message: system call socket
#define _GNU_SOURCE
#include <sys/socket.h>

int main(void) { return socket(AF_INET, SOCK_STREAM, 0) < 0 ? 1 : 0; }
