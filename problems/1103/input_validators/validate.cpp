// Checks a coin game input byte for byte. Exits with 42 if it is valid, else with 43 and the reason on stderr.
#include <cstdio>
#include <cstdlib>

namespace {

int line = 1;

void require(bool holds, const char* expected) {
    if (!holds) {
        std::fprintf(stderr, "line %d: expected %s\n", line, expected);
        std::exit(43);
    }
}

int read_side(char terminator) {
    int next = std::getchar();
    require(next >= '1' && next <= '9', "a number from 1 to 50 with no sign or leading zero");
    int side = 0;
    for (; next >= '0' && next <= '9'; next = std::getchar()) {
        side = side * 10 + (next - '0');
        require(side <= 50, "a number from 1 to 50");
    }
    require(next == terminator, "N, one space, M and a line feed");
    return side;
}

}  // namespace

int main() {
    const int rows = read_side(' ');
    const int columns = read_side('\n');
    for (line = 2; line <= rows + 1; ++line) {
        for (int column = 0; column < columns; ++column) {
            const int cell = std::getchar();
            require(cell == 'H' || (cell >= '1' && cell <= '9'), "M characters, each 1 to 9 or H");
            require(cell != 'H' || line > 2 || column > 0, "a digit in the top-left cell");
        }
        require(std::getchar() == '\n', "a line feed after M characters");
    }
    require(std::getchar() == EOF, "the end of the input after N rows");
    return 42;
}
