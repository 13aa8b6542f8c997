// Goes through the whole list of due bombs for every cell.
#include <cstdlib>
#include <iostream>
#include <utility>
#include <vector>

constexpr int empty = -1;

int height, width;
std::vector<std::vector<int>> planted;

void plant(int now) {
    for (auto& row : planted) {
        for (int& cell : row) {
            cell = cell == empty ? now : cell;
        }
    }
}

void detonate(int now) {
    std::vector<std::pair<int, int>> due;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            if (planted[y][x] != empty && planted[y][x] + 3 == now) {
                due.emplace_back(y, x);
            }
        }
    }
    for (int cell = 0; cell < height * width; ++cell) {
        for (const auto& [y, x] : due) {
            if (std::abs(cell / width - y) + std::abs(cell % width - x) <= 1) {
                planted[cell / width][cell % width] = empty;
            }
        }
    }
}

int main() {
    int duration = 0;
    std::cin >> height >> width >> duration;
    planted.assign(height, std::vector<int>(width));
    for (auto& row : planted) {
        for (int& cell : row) {
            char symbol = 0;
            std::cin >> symbol;
            cell = symbol == 'O' ? 0 : empty;
        }
    }
    for (int now = 1; now <= duration; ++now) {
        if (now % 2 == 0) {
            plant(now);
        }
        detonate(now);
    }
    for (const auto& row : planted) {
        for (const int cell : row) {
            std::cout << (cell == empty ? '.' : 'O');
        }
        std::cout << '\n';
    }
}
