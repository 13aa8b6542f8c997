// Drops the walls before the first move instead of after it.
#include <array>
#include <cstdio>

using Layer = std::array<std::array<bool, 8>, 8>;

std::array<std::array<char, 9>, 8> board;

bool is_wall(int row, int column, int second) {
    return row >= second && board[row - second][column] == '#';
}

bool has_neighbour(const Layer& alive, int row, int column) {
    for (int r = row - 1; r <= row + 1; ++r) {
        for (int c = column - 1; c <= column + 1; ++c) {
            if (r >= 0 && r < 8 && c >= 0 && c < 8 && alive[r][c]) {
                return true;
            }
        }
    }
    return false;
}

int main() {
    for (auto& row : board) {
        if (std::scanf("%8s", row.data()) != 1) {
            return 1;
        }
    }
    Layer alive{};
    alive[7][0] = true;
    bool escaped = false;
    for (int second = 1; second < 16; ++second) {
        Layer next{};
        for (int row = 0; row < 8; ++row) {
            for (int column = 0; column < 8; ++column) {
                const bool safe = !is_wall(row, column, second) && !is_wall(row, column, second + 1);
                next[row][column] = safe && has_neighbour(alive, row, column);
                escaped = escaped || (row == 0 && next[row][column]);
            }
        }
        alive = next;
    }
    std::puts(escaped ? "1" : "0");
}
