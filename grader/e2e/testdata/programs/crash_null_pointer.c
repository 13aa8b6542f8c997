// verdict: RTE
// message: SIGSEGV
#define _GNU_SOURCE

int main(void) {
    volatile int *volatile nowhere = 0;
    return *nowhere;
}
