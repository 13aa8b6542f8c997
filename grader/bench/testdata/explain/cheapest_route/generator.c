#include "helpers.h"

static char joined[1001][1001];

int main(int argc, char** argv) {
    state = strtoull(argv[1], NULL, 10);
    const long long n = argc > 2 ? 1000 : between(2, some_scale(1000));
    const long long room = n < 12 ? n * (n - 1) / 2 : 5 * n;
    const long long m = argc > 2 ? 5000 : between(1, room), most = some_scale(1000000);
    printf("%lld %lld\n", n, m);
    for (long long made = 0; made < m;) {
        const long long u = between(1, n), v = between(1, n);
        if (u == v || joined[u][v]) continue;
        joined[u][v] = joined[v][u] = 1;
        printf("%lld %lld %lld\n", u, v, between(1, most));
        made++;
    }
}
