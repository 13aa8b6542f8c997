// The common solution: it has no visited set, so its queue can hold millions of entries, but it ends at the top row.
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <utility>

constexpr std::array<int, 9> dy{0, 0, 0, 1, 1, 1, -1, -1, -1};
constexpr std::array<int, 9> dx{0, -1, 1, -1, 0, 1, -1, 0, 1};

std::array<std::string, 8> maze;

void drop_walls() {
    for (int y = 7; y > 0; --y) {
        maze[y] = maze[y - 1];
    }
    maze[0] = "........";
}

bool is_free(int y, int x) {
    return y >= 0 && y < 8 && x >= 0 && x < 8 && maze[y][x] == '.';
}

int bfs() {
    std::queue<std::pair<int, int>> queue;
    queue.emplace(7, 0);
    while (!queue.empty()) {
        for (auto left = queue.size(); left > 0; --left) {
            const auto [y, x] = queue.front();
            queue.pop();
            if (maze[y][x] == '#') {
                continue;
            }
            if (y == 0) {
                return 1;
            }
            for (int d = 0; d < 9; ++d) {
                if (is_free(y + dy[d], x + dx[d])) {
                    queue.emplace(y + dy[d], x + dx[d]);
                }
            }
        }
        drop_walls();
    }
    return 0;
}

int main() {
    for (auto& row : maze) {
        std::cin >> row;
    }
    std::cout << bfs() << '\n';
}
