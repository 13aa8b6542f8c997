// Prints one coin game board. Usage: generate MODE ROWS COLUMNS DIGITS AMOUNT SEED
//
// ROWS, COLUMNS and DIGITS are a number or a range LOW-HIGH. What AMOUNT means depends on MODE:
//   random   independent cells, AMOUNT percent of them holes
//   acyclic  a finite game grown from the start; AMOUNT percent of the steps extend the newest branch
//   deep     a very long game with many short cuts, from a beam search AMOUNT wide
//   forced   as deep, but only one move at a time keeps the game going
//   loop     as forced, then closed into a cycle as below
//   climb    a finite game lengthened by AMOUNT trial changes, which makes routes split and merge
//   cycle    as climb, then the one change that closes a cycle as far from the start as possible
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace {

constexpr int max_side = 50;
constexpr int max_cells = max_side * max_side;
constexpr int undecided = 0;
constexpr int hole = 10;
constexpr int endless = 1000000;

using PerCell = std::array<int, max_cells>;

struct Range {
    int low;
    int high;
};

// SplitMix64: unlike the standard distributions, it gives the same numbers with every library.
struct Random {
    std::uint64_t state;

    int below(int bound) {
        state += 0x9e3779b97f4a7c15U;
        std::uint64_t bits = (state ^ (state >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return static_cast<int>((bits ^ (bits >> 31U)) % static_cast<std::uint64_t>(bound));
    }
    int in(Range range) { return range.low + below(range.high - range.low + 1); }
    bool percent(int chance) { return below(100) < chance; }
};

struct Board {
    int rows;
    int columns;
    std::array<std::uint8_t, max_cells> cells{};

    [[nodiscard]] int size() const { return rows * columns; }

    // Calls `visit` with each cell on the board that lies `step` cells from `cell`.
    template <typename Visit>
    void each_landing(int cell, int step, Visit visit) const {
        const int column = cell % columns;
        if (column >= step) {
            visit(cell - step);
        }
        if (column + step < columns) {
            visit(cell + step);
        }
        if (cell >= step * columns) {
            visit(cell - step * columns);
        }
        if (cell + step * columns < size()) {
            visit(cell + step * columns);
        }
    }

    // The most moves from `cell`, or at least `endless`. Leaves `moves` non-zero at every digit that it reached.
    int longest(int cell, PerCell& moves) const {
        if (cells[cell] != hole && moves[cell] == 0) {
            moves[cell] = endless;
            int best = 0;
            each_landing(cell, cells[cell], [&](int next) { best = std::max(best, longest(next, moves)); });
            moves[cell] = best + 1;
        }
        return moves[cell];
    }

    [[nodiscard]] int answer() const {
        PerCell moves{};
        return longest(0, moves);
    }
};

struct Builder {
    Board board;
    Range digits;
    Random random;

    int any_value(int cell, int hole_percent) {
        return cell > 0 && random.percent(hole_percent) ? hole : random.in(digits);
    }

    void fill_undecided(int hole_percent) {
        for (int cell = 0; cell < board.size(); ++cell) {
            if (board.cells[cell] == undecided) {
                board.cells[cell] = any_value(cell, hole_percent);
            }
        }
    }

    // How many undecided cells `digit` would lead to from `cell`; -1 if it would lead back to a digit.
    [[nodiscard]] int openings(int cell, int digit) const {
        int open = 0;
        bool leads_back = false;
        board.each_landing(cell, digit, [&](int next) {
            open += board.cells[next] == undecided ? 1 : 0;
            leads_back = leads_back || (board.cells[next] != undecided && board.cells[next] != hole);
        });
        return leads_back ? -1 : open;
    }

    // A digit that only leads forward, so that no cycle can form, and leads somewhere if possible; else a hole.
    int forward_value(int cell) {
        const int count = digits.high - digits.low + 1;
        const int first = random.below(count);
        int dead_end = hole;
        for (int offset = 0; offset < count; ++offset) {
            const int digit = digits.low + (first + offset) % count;
            const int open = openings(cell, digit);
            if (open > 0) {
                return digit;
            }
            dead_end = open == 0 ? digit : dead_end;
        }
        return dead_end;
    }

    // Cells out of the coin's reach get random values, and so hold cycles that must not count.
    void grow(int newest_percent) {
        PerCell frontier{};
        PerCell queued{1};
        for (int waiting = 1; waiting > 0;) {
            const int index = random.percent(newest_percent) ? waiting - 1 : random.below(waiting);
            const int cell = frontier[index];
            frontier[index] = frontier[--waiting];
            board.cells[cell] = forward_value(cell);
            if (board.cells[cell] != hole) {
                board.each_landing(cell, board.cells[cell], [&](int next) {
                    if (queued[next]++ == 0) {
                        frontier[waiting++] = next;
                    }
                });
            }
        }
        fill_undecided(20);
    }

    void climb(int trials) {
        grow(50);
        int best = board.answer();
        for (int trial = 0; trial < trials; ++trial) {
            const int cell = random.below(board.size());
            const int before = board.cells[cell];
            board.cells[cell] = any_value(cell, 10);
            const int moves = board.answer();
            if (moves >= best && moves < endless) {
                best = moves;
            } else {
                board.cells[cell] = before;
            }
        }
    }

    // Leaves the board finite if no single change closes a cycle.
    void close_cycle() {
        PerCell moves{};
        const int total = board.longest(0, moves);
        for (int left = 1; left <= total; ++left) {
            for (int cell = 0; cell < board.size(); ++cell) {
                const int before = board.cells[cell];
                for (int digit = digits.low; moves[cell] == left && digit <= digits.high; ++digit) {
                    board.cells[cell] = digit;
                    if (board.answer() >= endless) {
                        return;
                    }
                }
                board.cells[cell] = before;
            }
        }
    }
};

// Lays a route backwards, from its last cell to the start. Every other undecided cell that a new digit leads to
// becomes a hole, so no cycle can form.
struct RouteSearch {
    Range digits;
    bool forced;
    Random random;

    struct Route {
        Board board;
        int head;
        int cost;
    };
    struct Extension {
        int cost;
        int parent;
        int cell;
        int digit;
    };

    // Cells near the start are dear, which keeps them for the end of the search.
    static int price(const Board& board, int cell) { return 100 - cell / board.columns - cell % board.columns; }

    // What it costs to put `digit` on `cell` in front of the route; -1 if that is not allowed.
    [[nodiscard]] int extra_cost(const Route& route, int cell, int digit) const {
        const Board& board = route.board;
        bool allowed = board.cells[cell] == undecided;
        int cost = price(board, cell);
        board.each_landing(cell, digit, [&](int next) {
            const int value = board.cells[next];
            cost += value == undecided ? price(board, next) : 0;
            allowed = allowed && next != 0 && (!forced || next == route.head || value == undecided || value == hole);
        });
        return allowed ? cost : -1;
    }

    static Route extend(Route route, const Extension& extension) {
        auto& cells = route.board.cells;
        cells[extension.cell] = extension.digit;
        route.board.each_landing(extension.cell, extension.digit,
                                 [&](int next) { cells[next] = cells[next] == undecided ? hole : cells[next]; });
        route.head = extension.cell;
        route.cost = extension.cost;
        return route;
    }

    // The longest route that reached the start; the start alone if none did.
    Board run(const Board& empty, int width) {
        Board best = extend({empty, 0, 0}, {0, 0, 0, digits.low}).board;
        std::vector<Route> beam{{empty, empty.size() - 1, 0}};
        beam[0].board.cells[empty.size() - 1] = hole;
        while (!beam.empty()) {
            std::vector<Extension> extensions;
            for (int parent = 0; parent < static_cast<int>(beam.size()); ++parent) {
                const Route& route = beam[parent];
                for (int digit = digits.low; digit <= digits.high; ++digit) {
                    empty.each_landing(route.head, digit, [&](int cell) {
                        const int cost = extra_cost(route, cell, digit);
                        if (cost >= 0 && cell == 0) {
                            best = extend(route, {0, parent, cell, digit}).board;
                        } else if (cost >= 0) {
                            extensions.push_back({route.cost + cost + random.below(8), parent, cell, digit});
                        }
                    });
                }
            }
            std::stable_sort(extensions.begin(), extensions.end(),
                             [](const Extension& left, const Extension& right) { return left.cost < right.cost; });
            // One route for each head keeps the beam varied, so that it does not run into a dead end as one.
            std::array<bool, max_cells> taken{};
            std::vector<Route> next_beam;
            next_beam.reserve(width);
            for (const Extension& extension : extensions) {
                if (static_cast<int>(next_beam.size()) < width && !taken[extension.cell]) {
                    taken[extension.cell] = true;
                    next_beam.push_back(extend(beam[extension.parent], extension));
                }
            }
            beam.swap(next_beam);
        }
        return best;
    }
};

[[noreturn]] void usage() {
    std::fputs("usage: generate random|acyclic|deep|forced|loop|climb|cycle ROWS COLUMNS DIGITS AMOUNT SEED\n", stderr);
    std::exit(2);
}

Range parse_range(const char* text, long least, long most) {
    char* end = nullptr;
    const long low = std::strtol(text, &end, 10);
    const long high = *end == '-' ? std::strtol(end + 1, &end, 10) : low;
    if (end == text || *end != '\0' || low < least || high < low || high > most) {
        usage();
    }
    return {static_cast<int>(low), static_cast<int>(high)};
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 7) {
        usage();
    }
    Random random{std::strtoull(argv[6], nullptr, 10)};
    const int rows = random.in(parse_range(argv[2], 1, max_side));
    const int columns = random.in(parse_range(argv[3], 1, max_side));
    const int amount = random.in(parse_range(argv[5], 0, 100000));
    Builder builder{{rows, columns}, parse_range(argv[4], 1, 9), random};

    const std::string_view mode = argv[1];
    if (mode == "random") {
        builder.fill_undecided(amount);
    } else if (mode == "acyclic") {
        builder.grow(amount);
    } else if (mode == "deep" || mode == "forced" || mode == "loop") {
        builder.board = RouteSearch{builder.digits, mode != "deep", random}.run(builder.board, amount);
        builder.fill_undecided(30);
    } else if (mode == "climb" || mode == "cycle") {
        builder.climb(amount);
    } else {
        usage();
    }
    if (mode == "loop" || mode == "cycle") {
        builder.close_cycle();
    }

    std::printf("%d %d\n", rows, columns);
    for (int cell = 0; cell < rows * columns; ++cell) {
        const int value = builder.board.cells[cell];
        std::putchar(value == hole ? 'H' : '0' + value);
        if (cell % columns == columns - 1) {
            std::putchar('\n');
        }
    }
}
