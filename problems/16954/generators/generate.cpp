// Prints one falling walls board. Usage: generate MODE PERCENT SEED
//
//   random   each cell is a wall with a chance of PERCENT
//   tight    escapable, with walls added at random while it stays so: nearly every move on the way out is forced
//   sealed   not escapable, with walls removed at random while it stays so: nearly every wall is needed
//   near     a tight board with one wall more, which shuts the way out
//   detour   escapable, but only with the help of one kind of move, chosen at random; then tightened while that holds
//   revisit  escapable, but only by coming back to a cell that could be reached earlier; then tightened likewise
// In every mode but random, PERCENT is the share of cells at which adding or removing a wall is tried.
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace {

// Bit 8 * row + column, with row 0 at the top.
using Cells = std::uint64_t;

constexpr Cells start = Cells{1} << 56U;
constexpr Cells left_edge = 0x0101010101010101U;
constexpr Cells right_edge = left_edge << 7U;

// Move 3 * (row change + 1) + (column change + 1) is that bit of a set of moves.
constexpr unsigned all_moves = 0x1ffU;
constexpr unsigned stay = 4;
constexpr unsigned straight_down = 7;

// SplitMix64: unlike the standard distributions, it gives the same numbers with every library.
struct Random {
    std::uint64_t state;

    unsigned below(unsigned bound) {
        std::uint64_t bits = state += 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return static_cast<unsigned>((bits ^ (bits >> 31U)) % bound);
    }
};

Cells moved(Cells cells, unsigned move) {
    if (move % 3 != 1) {
        cells = move % 3 == 0 ? (cells & ~left_edge) >> 1U : (cells & ~right_edge) << 1U;
    }
    if (move / 3 != 1) {
        cells = move / 3 == 0 ? cells >> 8U : cells << 8U;
    }
    return cells;
}

struct Rules {
    unsigned moves = all_moves;
    bool may_revisit = true;
};

// Whoever outlives the last wall can walk to the goal.
bool escapable(Cells walls, Rules rules = {}) {
    Cells alive = start;
    Cells seen = start;
    for (; walls != 0 && alive != 0; walls <<= 8U) {
        Cells next = 0;
        for (unsigned move = 0; move < 9; ++move) {
            if ((rules.moves >> move & 1U) != 0) {
                next |= moved(alive, move) & (rules.may_revisit || move == stay ? ~Cells{0} : ~seen);
            }
        }
        alive = next & ~walls & ~(walls << 8U);
        seen |= alive;
    }
    return alive != 0;
}

Cells scatter(Random& random, unsigned percent) {
    Cells walls = 0;
    for (unsigned cell = 0; cell < 64; ++cell) {
        walls |= random.below(100) < percent ? Cells{1} << cell : 0;
    }
    return walls & ~start;
}

// Visits `percent` of the cells in random order and gives each its state in `target`, unless that changes the answer.
Cells approach(Random& random, Cells walls, Cells target, unsigned percent) {
    std::array<Cells, 64> order{};
    for (unsigned index = 0; index < 64; ++index) {
        order[index] = Cells{1} << index;
        std::swap(order[index], order[random.below(index + 1)]);
    }
    const bool answer = escapable(walls);
    for (unsigned index = 0; index < 64 * percent / 100; ++index) {
        const Cells changed = (walls & ~order[index]) | (target & order[index]);
        walls = escapable(changed) == answer ? changed : walls;
    }
    return walls;
}

// The cells that one random walk needs free; all others are walls.
Cells carve_walk(Random& random) {
    Cells free = start;
    Cells here = start;
    for (unsigned second = 0; second < 8; ++second) {
        Cells next = 0;
        while (next == 0) {
            next = moved(here, random.below(9));
        }
        here = next;
        free |= (here | here >> 8U) >> (8 * second);
    }
    return ~free;
}

// An escapable board that cannot be escaped under the stricter `rules`; more walls keep that true.
Cells defeat(Random& random, Rules rules) {
    Cells walls = carve_walk(random);
    for (int attempt = 0; attempt < 20000 && escapable(walls, rules); ++attempt) {
        walls = carve_walk(random);
    }
    // Opening cells at random varies the ways in which a wrong search can be misled.
    for (int attempt = 0; attempt < 64; ++attempt) {
        const Cells changed = walls & ~(Cells{1} << random.below(64));
        walls = escapable(changed, rules) ? walls : changed;
    }
    return walls;
}

Cells shut(Random& random, Cells walls) {
    for (int attempt = 0; attempt < 1000; ++attempt) {
        const Cells changed = (walls | Cells{1} << random.below(64)) & ~start;
        if (!escapable(changed)) {
            return changed;
        }
    }
    return walls;
}

int usage() {
    std::fputs("usage: generate random|tight|sealed|near|detour|revisit PERCENT SEED\n", stderr);
    return 2;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 4 || std::strtoul(argv[2], nullptr, 10) > 100) {
        return usage();
    }
    const std::string_view mode = argv[1];
    const auto percent = static_cast<unsigned>(std::strtoul(argv[2], nullptr, 10));
    Random random{std::strtoull(argv[3], nullptr, 10)};

    Cells walls = 0;
    if (mode == "random") {
        walls = scatter(random, percent);
    } else if (mode == "tight") {
        walls = approach(random, 0, ~start, percent);
    } else if (mode == "near") {
        walls = shut(random, approach(random, carve_walk(random), ~start, percent));
    } else if (mode == "sealed") {
        walls = approach(random, shut(random, approach(random, carve_walk(random), ~start, 100)), 0, percent);
    } else if (mode == "detour") {
        // A step straight down is never needed: it only keeps pace with the walls.
        const unsigned banned = (straight_down + 1 + random.below(8)) % 9;
        walls = approach(random, defeat(random, {all_moves & ~(1U << banned), true}), ~start, percent);
    } else if (mode == "revisit") {
        walls = approach(random, defeat(random, {all_moves, false}), ~start, percent);
    } else {
        return usage();
    }

    for (unsigned cell = 0; cell < 64; ++cell) {
        std::putchar((walls >> cell & 1U) != 0 ? '#' : '.');
        if (cell % 8 == 7) {
            std::putchar('\n');
        }
    }
}
