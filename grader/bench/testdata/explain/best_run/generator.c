#include "helpers.h"

int main(int argc, char** argv) {
    state = strtoull(argv[1], NULL, 10);
    const long long n = argc > 2 ? 100000 : between(1, some_scale(100000));
    const long long most = some_scale(1000000000);
    const long long top = between(0, 5) == 0 ? -1 : between(0, 1) ? most : 1000000000;
    printf("%lld\n", n);
    for (long long i = 1; i <= n; i++) printf("%lld%c", between(-most, top), i < n ? ' ' : '\n');
}
