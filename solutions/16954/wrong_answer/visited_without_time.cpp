// Remembers the positions that it has tried, but not when.
#include <iostream>
#include <set>
#include <string>

std::set<int> tried;

bool escapes(const std::string& maze, int at) {
    if (at == 7) {
        return true;
    }
    if (!tried.insert(at).second) {
        return false;
    }
    const std::string dropped = "........" + maze.substr(0, 56);
    for (int move = 0; move < 9; ++move) {
        const int y = at / 8 + move / 3 - 1;
        const int x = at % 8 + move % 3 - 1;
        if (y < 0 || y > 7 || x < 0 || x > 7) {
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
