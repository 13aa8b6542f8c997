#include "helpers.h"

int main(int argc, char** argv) {
    state = strtoull(argv[1], NULL, 10);
    const long long cases = argc > 2 ? 100 : between(1, some_scale(100)), most = some_scale(1000000);
    printf("%lld\n", cases);
    for (long long left = cases; left > 0; left--) {
        const long long n = argc > 2 ? 100 : between(1, some_scale(100));
        printf("%lld\n", n);
        for (long long i = 1; i <= n; i++) printf("%lld%c", between(0, most), i < n ? ' ' : '\n');
    }
}
