// Records the current path in an array of 1000 cells.
#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <vector>

constexpr std::array<int, 4> dy{-1, 1, 0, 0};
constexpr std::array<int, 4> dx{0, 0, -1, 1};

int n, m, answer;
bool cycle;
std::array<int, 1000> path;
std::vector<std::string> grid;
std::array<std::array<int, 50>, 50> arrival;
std::array<std::array<bool, 50>, 50> visiting;

void dfs(int y, int x, int count) {
    answer = std::max(answer, count);
    path.at(count) = y * m + x;
    arrival[y][x] = count;
    visiting[y][x] = true;
    for (int d = 0; d < 4 && !cycle; ++d) {
        const int ny = y + dy[d] * (grid[y][x] - '0');
        const int nx = x + dx[d] * (grid[y][x] - '0');
        if (ny < 0 || nx < 0 || ny >= n || nx >= m || grid[ny][nx] == 'H') {
            continue;
        }
        if (visiting[ny][nx]) {
            cycle = true;
        } else if (arrival[ny][nx] < count + 1) {
            dfs(ny, nx, count + 1);
        }
    }
    visiting[y][x] = false;
}

int main() {
    std::cin >> n >> m;
    grid.resize(n);
    for (auto& row : grid) {
        std::cin >> row;
    }
    dfs(0, 0, 1);
    std::cout << (cycle ? -1 : answer) << '\n';
}
