// Prints the first blast at every odd second after the first.
#include <array>
#include <cstdio>

using Grid = std::array<std::array<char, 201>, 200>;

int rows, columns;

bool has_bomb(const Grid& grid, int row, int column) {
    return row >= 0 && row < rows && column >= 0 && column < columns && grid[row][column] == 'O';
}

Grid blast(const Grid& due) {
    Grid left{};
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            bool hit = has_bomb(due, row, column);
            hit = hit || has_bomb(due, row - 1, column) || has_bomb(due, row + 1, column);
            hit = hit || has_bomb(due, row, column - 1) || has_bomb(due, row, column + 1);
            left[row][column] = hit ? '.' : 'O';
        }
    }
    return left;
}

int main() {
    int seconds = 0;
    if (std::scanf("%d %d %d", &rows, &columns, &seconds) != 3) {
        return 1;
    }
    Grid grid{};
    for (int row = 0; row < rows; ++row) {
        if (std::scanf("%200s", grid[row].data()) != 1) {
            return 1;
        }
    }
    if (seconds % 2 == 0) {
        grid = blast(Grid{});
    } else if (seconds > 1) {
        grid = blast(grid);
    }
    for (int row = 0; row < rows; ++row) {
        std::puts(grid[row].data());
    }
}
