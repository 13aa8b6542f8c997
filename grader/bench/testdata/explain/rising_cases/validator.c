#include "helpers.h"

int main(void) {
    for (long long cases = read_number(1, 100, '\n'); cases > 0; cases--) {
        const long long n = read_number(1, 100, '\n');
        for (long long i = 1; i <= n; i++) read_number(0, 1000000, i < n ? ' ' : '\n');
    }
    require(getchar() == EOF);
    return 42;
}
