// Looks for cycles from every cell, even those that the coin cannot reach.
#include <array>
#include <cstdio>

constexpr std::array<int, 4> row_steps{-1, 1, 0, 0};
constexpr std::array<int, 4> column_steps{0, 0, -1, 1};

int rows, columns;
std::array<std::array<char, 51>, 50> board;
std::array<std::array<int, 50>, 50> memo;
std::array<std::array<bool, 50>, 50> on_path;
bool endless;

int longest(int row, int column) {
    if (row < 0 || row >= rows || column < 0 || column >= columns || board[row][column] == 'H') {
        return 0;
    }
    if (on_path[row][column]) {
        endless = true;
        return 0;
    }
    if (memo[row][column] != 0) {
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
    for (int cell = 0; cell < rows * columns; ++cell) {
        longest(cell / columns, cell % columns);
    }
    const int moves = longest(0, 0);
    std::printf("%d\n", endless ? -1 : moves);
}
