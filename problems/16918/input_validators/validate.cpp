// Checks a bomb grid input byte for byte. Exits with 42 if it is valid, else with 43 and the reason on stderr.
#include <cstdio>
#include <cstdlib>

namespace {

[[noreturn]] void reject(int line, const char* expected) {
    std::fprintf(stderr, "line %d: expected %s\n", line, expected);
    std::exit(43);
}

int read_number(char terminator) {
    int value = 0;
    for (int next = std::getchar(); next != terminator || value == 0; next = std::getchar()) {
        value = value * 10 + (next - '0');
        if (next < '0' || next > '9' || value < 1 || value > 200) {
            reject(1, "R, C and N from 1 to 200, with single spaces, no leading zeros and a line feed");
        }
    }
    return value;
}

}  // namespace

int main() {
    const int rows = read_number(' ');
    const int columns = read_number(' ');
    read_number('\n');
    for (int row = 0; row < rows; ++row) {
        int width = 0;
        int next = std::getchar();
        for (; width < columns && (next == '.' || next == 'O'); next = std::getchar()) {
            ++width;
        }
        if (width != columns || next != '\n') {
            reject(row + 2, "C characters, each . or O, and a line feed");
        }
    }
    if (std::getchar() != EOF) {
        reject(rows + 2, "the end of the input after R rows");
    }
    return 42;
}
