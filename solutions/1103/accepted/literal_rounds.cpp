// Plays the game literally, keeping every cell that the coin can be on after each move. A game with more moves than
// the board has cells repeats a cell, and so can go on for ever.
#include <iostream>
#include <string>
#include <utility>
#include <vector>

int main() {
    int height = 0;
    int width = 0;
    std::cin >> height >> width;
    std::vector<std::string> lines(height);
    for (std::string& line : lines) {
        std::cin >> line;
    }
    std::vector<std::pair<int, int>> coins{{0, 0}};
    int moves = 0;
    for (; !coins.empty() && moves <= height * width; ++moves) {
        std::vector<std::pair<int, int>> landed;
        std::vector<char> taken(lines.size() * width);
        const auto land = [&](int y, int x) {
            if (y >= 0 && y < height && x >= 0 && x < width && lines[y][x] != 'H' && taken[y * width + x] == 0) {
                taken[y * width + x] = 1;
                landed.emplace_back(y, x);
            }
        };
        for (const auto& [y, x] : coins) {
            const int jump = lines[y][x] - '0';
            land(y - jump, x);
            land(y + jump, x);
            land(y, x - jump);
            land(y, x + jump);
        }
        coins = landed;
    }
    std::cout << (moves > height * width ? -1 : moves) << '\n';
}
