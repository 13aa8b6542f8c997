// Guesses that a game of more than 1500 moves must be endless.
#include <algorithm>
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

constexpr std::array<int, 4> dy{-1, 1, 0, 0};
constexpr std::array<int, 4> dx{0, 0, -1, 1};

struct State {
    int y, x, moves;
};

int solve(const std::vector<std::string>& map, int n, int m) {
    std::vector<std::vector<int>> most(n, std::vector<int>(m));
    std::queue<State> queue;
    queue.push({0, 0, 1});
    most[0][0] = 1;
    int result = 0;
    for (; !queue.empty(); queue.pop()) {
        const State now = queue.front();
        if (now.moves > 1500) {
            return -1;
        }
        result = std::max(result, now.moves);
        const int distance = map[now.y][now.x] - '0';
        for (int i = 0; i < 4; ++i) {
            const State next{now.y + dy[i] * distance, now.x + dx[i] * distance, now.moves + 1};
            const bool inside = 0 <= next.y && next.y < n && 0 <= next.x && next.x < m;
            if (inside && map[next.y][next.x] != 'H' && most[next.y][next.x] < next.moves) {
                most[next.y][next.x] = next.moves;
                queue.push(next);
            }
        }
    }
    return result;
}

int main() {
    int n = 0;
    int m = 0;
    std::cin >> n >> m;
    std::vector<std::string> map(n);
    for (int y = 0; y < n; ++y) {
        std::cin >> map[y];
    }
    std::cout << solve(map, n, m) << '\n';
}
