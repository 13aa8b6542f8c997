/* For the generators, which take a seed and optionally "largest", and the validators, which exit with 42 or 43. */
#include <stdio.h>
#include <stdlib.h>

static unsigned long long state;

static inline long long between(long long least, long long most) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return least + (long long)((state >> 24) % (unsigned long long)(most - least + 1));
}

/* One of 3, 10, 100, ... up to `most`. */
static inline long long some_scale(long long most) {
    long long scale = 3;
    for (long long next = 10; next <= most && between(0, 3) != 0; next *= 10) scale = next;
    return between(0, 9) == 0 ? most : scale;
}

static inline void require(int holds) {
    if (!holds) exit(43);
}

static inline long long read_number(long long least, long long most, int terminator) {
    int next = getchar(), sign = 1, digits = 0;
    long long value = 0;
    if (next == '-') sign = -1, next = getchar();
    for (; next >= '0' && next <= '9'; next = getchar()) {
        require(++digits <= 12 && (digits == 1 || value != 0));
        value = value * 10 + (next - '0');
    }
    require(digits > 0 && next == terminator && sign * value >= least && sign * value <= most);
    return sign * value;
}
