// Keeps the cells that the player can be on as the bits of one word. Whoever outlives the walls can walk to the goal.
#include <stdint.h>
#include <stdio.h>

int main(void) {
    uint64_t walls = 0;
    for (unsigned y = 0; y < 8; y++) {
        for (unsigned x = 0; x < 8; x++) {
            walls |= (uint64_t)(getchar() == '#') << (8 * y + x);
        }
        getchar();
    }
    const uint64_t left_column = 0x0101010101010101U;
    uint64_t alive = (uint64_t)1 << 56U;
    while (walls != 0) {
        alive |= (alive & ~left_column) >> 1U | (alive << 1U & ~left_column);
        alive |= alive >> 8U | alive << 8U;
        alive &= ~walls;
        walls <<= 8U;
        alive &= ~walls;
    }
    printf("%d\n", alive != 0);
    return 0;
}
