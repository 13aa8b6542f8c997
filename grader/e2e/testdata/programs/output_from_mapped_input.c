// verdict: AC
#define _GNU_SOURCE
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>

int main(void) {
    struct stat status;
    fstat(0, &status);
    const char *input = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
    puts(input != MAP_FAILED && input[status.st_size - 1] == '\n' ? "ok" : "no");
}
