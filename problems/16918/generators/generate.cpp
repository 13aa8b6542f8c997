// Prints one bomb grid input. Usage: generate MODE ROWS COLUMNS SECONDS PERCENT SEED
//
// Each number but SEED may be a range LOW-HIGH. SECONDS advances in fours from LOW, so 5-197 stays in one phase of
// the period. A cell that MODE allows holds a bomb with a chance of PERCENT:
//   random   any cell
//   border   the outermost cells
//   checker  the cells of one colour of a chessboard
//   patches  any cell, but the chance is redrawn, up to PERCENT, for each 5 by 5 block
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

constexpr int limit = 200;
constexpr int patch_side = 5;

[[noreturn]] void usage() {
    std::fputs("usage: generate random|border|checker|patches ROWS COLUMNS SECONDS PERCENT SEED\n", stderr);
    std::exit(2);
}

// SplitMix64: unlike the standard distributions, it gives the same numbers with every library.
int below(std::uint64_t& state, long bound) {
    state += 0x9e3779b97f4a7c15U;
    std::uint64_t mixed = (state ^ (state >> 30U)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
    return static_cast<int>((mixed ^ (mixed >> 31U)) % static_cast<std::uint64_t>(bound));
}

int draw(std::uint64_t& state, const char* range, int least, int most, int stride = 1) {
    char* rest = nullptr;
    const long low = std::strtol(range, &rest, 10);
    const long high = *rest == '-' ? std::strtol(rest + 1, &rest, 10) : low;
    if (rest == range || *rest != '\0' || low < least || low > high || high > most) {
        usage();
    }
    return static_cast<int>(low) + stride * below(state, (high - low) / stride + 1);
}

bool allows(std::string_view mode, bool on_border, bool dark) {
    if (mode == "border") {
        return on_border;
    }
    return mode != "checker" || dark;
}

}  // namespace

int main(int argc, char** argv) {
    const std::string_view mode = argc == 7 ? argv[1] : "";
    if (mode != "random" && mode != "border" && mode != "checker" && mode != "patches") {
        usage();
    }
    std::uint64_t state = std::strtoull(argv[6], nullptr, 10);
    const int rows = draw(state, argv[2], 1, limit);
    const int columns = draw(state, argv[3], 1, limit);
    const int seconds = draw(state, argv[4], 1, limit, 4);
    const int percent = draw(state, argv[5], 0, 100);

    std::printf("%d %d %d\n", rows, columns, seconds);
    std::array<int, limit / patch_side> chances{};
    for (int row = 0; row < rows; ++row) {
        if (row % patch_side == 0) {
            for (int& chance : chances) {
                chance = mode == "patches" ? below(state, percent + 1) : percent;
            }
        }
        for (int column = 0; column < columns; ++column) {
            const bool on_border = row == 0 || row == rows - 1 || column == 0 || column == columns - 1;
            const bool allowed = allows(mode, on_border, (row + column) % 2 == 0);
            std::putchar(allowed && below(state, 100) < chances[column / patch_side] ? 'O' : '.');
        }
        std::putchar('\n');
    }
}
