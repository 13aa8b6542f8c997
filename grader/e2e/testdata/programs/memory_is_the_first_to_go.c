// verdict: AC
// When memory runs out, the kernel must choose the program and not its box.
#include <stdio.h>

int main(void) {
    int score = 0;
    FILE *file = fopen("/proc/self/oom_score_adj", "r");
    puts(file && fscanf(file, "%d", &score) == 1 && score == 1000 ? "ok" : "not preferred");
}
