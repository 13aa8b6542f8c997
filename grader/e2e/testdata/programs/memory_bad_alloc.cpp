// verdict: MLE
// flags: --memory 64MiB
#include <new>

int main() {
    volatile char *block = new char[1ULL << 45];
    return block[0];
}
