// Depth-first search in which the memo also marks the cells on the current path.
#include <stdio.h>

enum { ON_PATH = -1 };

static int n, m;
static char board[50][51];
static int memo[50][50];

// The most moves from (y, x), or ON_PATH if a cycle can be reached.
static int play(int y, int x) {
    if (y < 0 || y >= n || x < 0 || x >= m || board[y][x] == 'H') {
        return 0;
    }
    if (memo[y][x] != 0) {
        return memo[y][x];
    }
    memo[y][x] = ON_PATH;
    const int k = board[y][x] - '0';
    const int targets[4][2] = {{y - k, x}, {y + k, x}, {y, x - k}, {y, x + k}};
    int most = 0;
    for (int i = 0; i < 4; i++) {
        const int rest = play(targets[i][0], targets[i][1]);
        if (rest == ON_PATH) {
            return ON_PATH;
        }
        if (rest > most) {
            most = rest;
        }
    }
    memo[y][x] = most + 1;
    return most + 1;
}

int main(void) {
    if (scanf("%d %d", &n, &m) != 2) {
        return 1;
    }
    for (int y = 0; y < n; y++) {
        if (scanf("%50s", board[y]) != 1) {
            return 1;
        }
    }
    printf("%d\n", play(0, 0));
    return 0;
}
