// Reads H as the digit 24 instead of ending the game there.
#include <array>
#include <cstdio>
#include <initializer_list>

int rows, columns;
std::array<std::array<char, 51>, 50> board;
std::array<std::array<int, 50>, 50> memo;
std::array<std::array<bool, 50>, 50> on_path;
bool endless;

int longest(int row, int column) {
    if (row < 0 || row >= rows || column < 0 || column >= columns) {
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
    const int step = board[row][column] - '0';
    int best = 0;
    for (const int moves : {longest(row - step, column), longest(row + step, column), longest(row, column - step), longest(row, column + step)}) {
        best = moves > best ? moves : best;
    }
    on_path[row][column] = false;
    memo[row][column] = best + 1;
    return best + 1;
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
