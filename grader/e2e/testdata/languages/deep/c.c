#include <stdio.h>
int down(int n) {
    volatile char frame[1000];
    frame[0] = 1;
    return n ? down(n - 1) + frame[0] - 1 : 3;
}
int main(void) {
    printf("%d\n", down(200000));
}
