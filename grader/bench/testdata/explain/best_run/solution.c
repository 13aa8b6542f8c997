/* n, then n numbers: the largest sum of a run of one or more neighbours. Defining a macro puts in its mistake. */
#include <stdio.h>

#ifdef SUM_IN_AN_INT
typedef int Sum;
#else
typedef long long Sum;
#endif

int main(void) {
    int n;
    scanf("%d", &n);
#ifdef LAST_NUMBER_LOST
    if (n > 1) n--;
#endif
    Sum best = -2000000000, run = 0;
#ifdef EMPTY_RUN_ALLOWED
    best = 0;
#endif
    for (int i = 0, number; i < n; i++) {
        scanf("%d", &number);
        run = (run > 0 ? run : 0) + number;
        if (run > best) best = run;
#ifdef RESTARTS_AT_EVERY_LOSS
        if (number < 0) run = 0;
#endif
    }
    printf("%lld\n", (long long)best);
}
