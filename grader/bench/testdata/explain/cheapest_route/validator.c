#include "helpers.h"

static char joined[1001][1001];

int main(void) {
    const long long n = read_number(2, 1000, ' ');
    for (long long m = read_number(1, 5000, '\n'); m > 0; m--) {
        const long long u = read_number(1, n, ' '), v = read_number(1, n, ' ');
        read_number(1, 1000000, '\n');
        require(u != v && !joined[u][v]);
        joined[u][v] = joined[v][u] = 1;
    }
    require(getchar() == EOF);
    return 42;
}
