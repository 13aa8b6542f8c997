#include "helpers.h"

int main(void) {
    const long long n = read_number(1, 100000, '\n');
    for (long long i = 1; i <= n; i++) read_number(-1000000000, 1000000000, i < n ? ' ' : '\n');
    require(getchar() == EOF);
    return 42;
}
