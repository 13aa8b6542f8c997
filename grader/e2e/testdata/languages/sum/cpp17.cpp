// COMMENT
#include <cstdio>
int main() {
    long a, b;
    fscanf(fopen("/dev/stdin", "r"), "%ld %ld", &a, &b);
    printf("%ld\n", a + b);
}
