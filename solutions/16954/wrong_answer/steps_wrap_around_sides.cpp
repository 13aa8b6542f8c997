// Checks only the flat index, so a step off one side comes back on the other.
#include <iostream>
#include <set>
#include <string>
#include <utility>

std::set<std::pair<std::string, int>> tried;

bool escapes(const std::string& maze, int at) {
    if (at == 7) {
        return true;
    }
    if (!tried.emplace(maze, at).second) {
        return false;
    }
    const std::string dropped = "........" + maze.substr(0, 56);
    for (int move = 0; move < 9; ++move) {
        const int y = at / 8 + move / 3 - 1;
        const int x = at % 8 + move % 3 - 1;
        if (y * 8 + x < 0 || y * 8 + x > 63) {
            continue;
        }
        const int to = y * 8 + x;
        if (maze[to] == '.' && dropped[to] == '.' && escapes(dropped, to)) {
            return true;
        }
    }
    return false;
}

int main() {
    std::string maze;
    for (std::string line; std::cin >> line;) {
        maze += line;
    }
    std::cout << (escapes(maze, 56) ? 1 : 0) << '\n';
}
