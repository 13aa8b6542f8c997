// Checks a falling walls input byte for byte. Exits with 42 if it is valid, else with 43 and the reason on stderr.
#include <cstdio>

namespace {

int reject(int line, const char* expected) {
    std::fprintf(stderr, "line %d: expected %s\n", line, expected);
    return 43;
}

}  // namespace

int main() {
    for (int line = 1; line <= 8; ++line) {
        for (int column = 1; column <= 8; ++column) {
            const int cell = std::getchar();
            if (cell != '.' && cell != '#') {
                return reject(line, "eight characters, each . or #");
            }
            if (cell == '#' && line == 8 && column == 1) {
                return reject(line, "an empty bottom-left cell");
            }
        }
        if (std::getchar() != '\n') {
            return reject(line, "a line feed after eight characters");
        }
    }
    return std::getchar() == EOF ? 42 : reject(9, "the end of the input after eight rows");
}
