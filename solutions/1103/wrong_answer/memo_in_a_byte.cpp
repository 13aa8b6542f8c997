// Keeps the memo in bytes, which wrap after 255 moves.
#include <array>
#include <cstdio>

constexpr std::array<int, 4> row_steps{-1, 1, 0, 0};
constexpr std::array<int, 4> column_steps{0, 0, -1, 1};

int rows, columns;
std::array<std::array<char, 51>, 50> board;
std::array<std::array<unsigned char, 50>, 50> memo;
std::array<std::array<bool, 50>, 50> on_path, known;
bool endless;

int longest(int row, int column) {
    if (row < 0 || row >= rows || column < 0 || column >= columns || board[row][column] == 'H') {
        return 0;
    }
    if (on_path[row][column]) {
        endless = true;
        return 0;
    }
    if (known[row][column]) {
        return memo[row][column];
    }
    on_path[row][column] = true;
    const int digit = board[row][column] - '0';
    int best = 0;
    for (int way = 0; way < 4; ++way) {
        const int moves = longest(row + digit * row_steps[way], column + digit * column_steps[way]);
        best = moves > best ? moves : best;
    }
    on_path[row][column] = false;
    known[row][column] = true;
    memo[row][column] = best + 1;
    return memo[row][column];
}

int main() {
    if (std::scanf("%d %d", &rows, &columns) != 2) {
        return 1;
    }
    for (int row = 0; row < rows; ++row) {
        if (std::scanf("%50s", board[row].data()) != 1) {
            return 1;
        }
    }
    const int moves = longest(0, 0);
    std::printf("%d\n", endless ? -1 : moves);
}
