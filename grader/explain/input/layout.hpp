#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The shapes that contest inputs have: a few parts, each a table whose size an earlier number may announce.
namespace grader::explaining {

/// A column of a part.
struct Slot {
    std::size_t part = 0;
    std::size_t column = 0;

    bool operator==(const Slot&) const = default;
};

/// How many rows a part has, or how many cells each of its rows.
struct Extent {
    enum class Kind {
        Fixed,     ///< `amount`.
        Counted,   ///< The number at `count`, plus `amount`, which is 0 or -1.
        Free,      ///< All that is left of the input, or of the line.
        Prefixed,  ///< Each row starts with its own length.
    };

    Kind kind = Kind::Free;
    std::int64_t amount = 0;
    Slot count;

    static Extent fixed(std::size_t size) { return {Kind::Fixed, static_cast<std::int64_t>(size)}; }
    [[nodiscard]] bool counted_by(Slot slot) const { return kind == Kind::Counted && count == slot; }
    bool operator==(const Extent&) const = default;
};

struct Part {
    Extent rows;
    Extent width;
    bool characters = false;  ///< Its cells are characters, not tokens.

    [[nodiscard]] bool single_row() const { return rows == Extent::fixed(1); }

    /// A line of a few tokens, which may be counts.
    [[nodiscard]] bool is_header() const { return single_row() && !characters && width.kind == Extent::Kind::Fixed; }

    bool operator==(const Part&) const = default;
};

struct Layout {
    enum class Cases {
        One,
        Counted,     ///< The first line says how many.
        ToTheEnd,    ///< Until the input ends.
        ToLastLine,  ///< Until a closing line such as "0 0".
    };

    Cases cases = Cases::One;
    std::vector<Part> parts;  ///< Of each case.

    bool operator==(const Layout&) const = default;
};

/// A text's lines, indexed so that a layout can be matched in a step a part. The text must outlive it.
class Outline {
public:
    struct Line {
        std::string_view text;
        std::size_t tokens = 0;
        bool numeric = true;          ///< All its tokens are integers.
        std::size_t same_tokens = 1;  ///< The lines from here on that have as many tokens,
        std::size_t same_length = 1;  ///< that have as many characters,
        std::size_t prefixed = 0;     ///< and that start with the number of their other tokens.
    };
    struct Span {
        std::size_t first = 0;
        std::size_t rows = 0;
    };

    explicit Outline(std::string_view text);

    [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
    [[nodiscard]] std::optional<std::int64_t> number_at(std::size_t line, std::size_t column) const;

    /// Where each part of each case lies, case after case; nothing if the text has another layout.
    [[nodiscard]] std::optional<std::vector<Span>> locate(const Layout& layout) const;

private:
    [[nodiscard]] std::optional<Span> locate_part(const Part& part, const Span* earlier, std::size_t first,
                                                  std::size_t end) const;

    std::vector<Line> lines_;
};

/// An integer, a character's code, or from `first_word` up an index into Tables::words.
using Cell = std::int64_t;
inline constexpr Cell first_word = Cell{1} << 62;

/// An input read by a layout. The number of cases and the lengths of prefixed rows are implied.
struct Tables {
    using Row = std::vector<Cell>;
    using Table = std::vector<Row>;
    using Case = std::vector<Table>;  ///< By part.

    std::vector<Case> cases;
    std::vector<std::string> words;
    std::string last_line;
};

/// Only integers that print back the same, and that are far from overflow.
std::optional<std::int64_t> plain_integer(std::string_view token);

std::optional<Tables> read_tables(const Layout& layout, const Outline& outline);
std::string write_tables(const Layout& layout, const Tables& tables);

}  // namespace grader::explaining
