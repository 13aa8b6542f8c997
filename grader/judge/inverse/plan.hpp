// What the passes of an inverted validator share. See inverse.hpp for where this is compiled.
#pragma once

#include <sys/mman.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace grader::inverse {

using Value = long long;

/// The last three are for when the others give no fair test at the bound: small values, and smaller sizes.
enum class Shape { Random, Sorted, Equal, Extremes, Star, SmallValues, Half, Quarter };

/// How a site makes its values, where the shape's way breaks a rule of the validator.
enum class Mode {
    Usual,
    Distinct,
    DistinctInRow,
    Above,  ///< Greater than the number that is Site::back places before it in its row.
    Below,
    Ascending,
    Descending,
    Index,   ///< Its number in the list.
    Next,    ///< One more than that; with Parent beside it, the rows are a tree's edges.
    Parent,  ///< At most its number in the list.
    Lower,   ///< With Higher beside it, the rows are different pairs, even if nearly all there are.
    Higher,
    Share,  ///< So small that the list's sum is within the bound of one item.
    Small,
    Least,  ///< For text, the first character that the pattern allows; Greatest is the last.
    Greatest,
    Random,
    Seen,    ///< What it read in the examples.
    Marks,   ///< For text: a character that no example has twice, such as the start of a maze, comes once.
    Joined,  ///< For text: several of those.
};

struct Setting {
    Mode mode;
    std::size_t back;  ///< For Above and Below; for Share, how many lists share the sum.
    Value length;      ///< Of text, unless 0; from -1 down, the last, second last... number that was read once.
};

/// One call in the validator that reads a number or a text.
struct Site {
    std::uint64_t key;
    std::array<char, 24> name;
    bool is_text;
    bool open_length;  ///< Its pattern sets no greatest length.
    bool unsure;       ///< The validator's comments say that the statement gives no such bound.

    bool once;           ///< These five come from probing: it is read once in a test case,
    bool is_size;        ///< a greater value makes a longer input,
    bool counts_cases;   ///< that input holds further sizes,
    bool bounds_others;  ///< other sites' bounds follow its value,
    bool dependent;      ///< and its own bound follows another's.

    Setting setting;
    std::array<std::string_view, 64> seen;  ///< The latest of what it read in Clues::examples.
    std::size_t seen_count;
    std::array<std::uint8_t, 256> most_in_a_list;  ///< How often each character came there, up to 2.

    Value reads;     ///< The rest is of the latest pass.
    Value index;     ///< Since the last size before it.
    Value longest;   ///< The greatest `index`,
    Value expected;  ///< and the same in the pass before.
    Value greatest;
    Value bound;
};

/// Lives in memory that all passes share, and starts as zeros.
struct Plan {
    static constexpr std::size_t most_bytes = std::size_t{12} << 20;

    /// How often the value at each place was drawn again. It comes first, so that it is whole pages.
    std::array<std::uint8_t, std::size_t{1} << 23> redraws;
    std::array<Site, 128> sites;
    std::size_t site_count;

    Shape shape;
    Value scale;  ///< No size is greater.
    Value cases;
    bool probing;
    std::size_t probed;     ///< While probing, this site is a little larger than the others.
    const char* example;    ///< If set, the pass reads this instead of making values up.
    bool has_closing_line;  ///< Cases go on until a line such as "0 0".

    bool finished;  ///< These seven are of the latest pass.
    bool too_large;
    bool redrew_a_single;  ///< A value that is read once, so that all after it may change.
    bool shrank;
    std::size_t failures;
    std::size_t units;
    std::size_t bytes;

    std::array<char, most_bytes> text;
};

inline Plan& plan() {
    static Plan* const shared =
        static_cast<Plan*>(mmap(nullptr, sizeof(Plan), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
    return *shared;
}

/// What the grader has read from the validator's source and from the problem's examples.
struct Clues {
    std::vector<Value> unsure_lines;
    std::vector<Value> constants;       ///< From the greatest down.
    std::vector<std::string> examples;  ///< Small valid inputs.
};

inline Clues& clues() {
    static Clues given;
    return given;
}

}  // namespace grader::inverse
