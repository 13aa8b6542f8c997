/* n m, then m two-way roads "u v cost": the least cost from 1 to n, or -1. Defining a macro puts in its mistake. */
#include <stdio.h>

#ifdef INFINITY_TOO_SMALL
#define FAR 1000000
#else
#define FAR 2000000000
#endif

static int from[5000], to[5000], price[5000];
static long long cost[1001];

static int relax(int u, int v, int step) {
#ifdef FIRST_ARRIVAL_WINS
    if (cost[v] != FAR) return 0;
#endif
    if (cost[u] == FAR || cost[u] + step >= cost[v]) return 0;
    cost[v] = cost[u] + step;
    return 1;
}

int main(void) {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m; i++) scanf("%d %d %d", &from[i], &to[i], &price[i]);
    for (int v = 2; v <= n; v++) cost[v] = FAR;
    for (int round = 0, changed = 1; changed; round++) {
#ifdef TWO_ROUNDS_ONLY
        if (round == 2) break;
#endif
        changed = 0;
        for (int i = 0; i < m; i++) {
            changed |= relax(from[i], to[i], price[i]);
#ifndef ROADS_ONE_WAY
            changed |= relax(to[i], from[i], price[i]);
#endif
        }
    }
    printf("%lld\n", cost[n] == FAR ? -1 : cost[n]);
}
