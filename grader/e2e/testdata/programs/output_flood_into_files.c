// verdict: OLE
// flags: --output-limit 1MiB
#define _GNU_SOURCE
#include <stdio.h>

int main(void) {
    static char block[1 << 19];
    for (int i = 0; i < 200; i++) {
        char name[16];
        sprintf(name, "%d", i);
        FILE *file = fopen(name, "w");
        if (file == NULL) break;
        fwrite(block, 1, sizeof block, file);
        fclose(file);
    }
    puts("ok");
}
