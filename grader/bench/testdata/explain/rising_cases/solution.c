/* T cases, each n and n numbers: the length of the longest strictly rising subsequence. Defining a macro puts in its
   mistake. */
#include <stdio.h>

int main(void) {
    int cases, n, best = 0, number[100], length[100];
    for (scanf("%d", &cases); cases > 0; cases--) {
#ifndef BEST_NEVER_RESET
        best = 0;
#endif
        scanf("%d", &n);
        for (int i = 0; i < n; i++) {
            scanf("%d", &number[i]);
            length[i] = 1;
            for (int j = 0; j < i; j++) {
#ifdef EQUAL_COUNTS_AS_RISING
                if (number[j] == number[i] && length[j] >= length[i]) length[i] = length[j] + 1;
#endif
#ifdef LOOKS_BACK_THREE
                if (j < i - 3) continue;
#endif
#ifdef DIVIDES_TO_COMPARE
                if (number[j] / number[i] != 0) continue;
#endif
                if (number[j] < number[i] && length[j] >= length[i]) length[i] = length[j] + 1;
            }
            if (length[i] > best) best = length[i];
        }
        printf("%d\n", best);
    }
}
