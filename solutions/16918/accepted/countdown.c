// Simulates every second with a countdown in each cell, and reads with getchar.
#include <stdio.h>

// A border of unused cells spares the bounds checks.
static int timer[202][202];
static int rows, columns;

static void tick(int second) {
    static int due[202][202];
    for (int y = 1; y <= rows; y++) {
        for (int x = 1; x <= columns; x++) {
            due[y][x] = timer[y][x] == 1;
        }
    }
    for (int y = 1; y <= rows; y++) {
        for (int x = 1; x <= columns; x++) {
            if (due[y][x] || due[y - 1][x] || due[y + 1][x] || due[y][x - 1] || due[y][x + 1]) {
                timer[y][x] = 0;
            } else if (timer[y][x] > 0) {
                timer[y][x]--;
            } else if (second % 2 == 0) {
                timer[y][x] = 3;
            }
        }
    }
}

int main(void) {
    int seconds = 0;
    if (scanf("%d %d %d", &rows, &columns, &seconds) != 3) {
        return 1;
    }
    for (int y = 1; y <= rows; y++) {
        getchar();
        for (int x = 1; x <= columns; x++) {
            timer[y][x] = getchar() == 'O' ? 3 : 0;
        }
    }
    for (int second = 1; second <= seconds; second++) {
        tick(second);
    }
    for (int y = 1; y <= rows; y++) {
        for (int x = 1; x <= columns; x++) {
            putchar(timer[y][x] > 0 ? 'O' : '.');
        }
        putchar('\n');
    }
    return 0;
}
