// Sets bombs off in reading order, so one that is due can be destroyed by another first.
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

void clear(int y, int x) {
    if (y >= 0 && y < height && x >= 0 && x < width) {
        planted[y][x] = empty;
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
    for (const auto& [y, x] : due) {
        if (planted[y][x] == empty) {
            continue;
        }
        clear(y, x);
        clear(y - 1, x);
        clear(y + 1, x);
        clear(y, x - 1);
        clear(y, x + 1);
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
