#include <algorithm>
#include <bit>

#include "grader/base/text.hpp"
#include "grader/explain/shrink/state.hpp"

// For sizes that no layout explains, such as 2n or n * m: cuts lines or tokens out of the text, lowers each early
// number in turn to match, and leaves it to the validator to say which guess was right.
namespace grader::explaining {
namespace {

constexpr std::size_t most_guessed_counts = 4;
constexpr std::size_t most_ranges_per_size = 8;

struct Piece {
    std::size_t begin;
    std::size_t end;
};

/// A token goes with one space, so the first of a line can go only with the space after it, and the last with the one
/// before.
enum class Unit { Line, SpaceAndToken, TokenAndSpace };

std::vector<Piece> pieces_of(const std::string& text, Unit unit) {
    std::vector<Piece> pieces;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.find_first_of(unit == Unit::Line ? "\n" : " \n", at), text.size() - 1);
        if (unit == Unit::SpaceAndToken && at > 0 && text[at - 1] == ' ') pieces.push_back({at - 1, end});
        if (unit == Unit::Line || (unit == Unit::TokenAndSpace && text[end] == ' ')) pieces.push_back({at, end + 1});
        at = end + 1;
    }
    return pieces;
}

/// The first numbers of the text and of the cut's own line, and the last before it, that lie before `cut`.
std::vector<Piece> possible_counts(const std::string& text, std::size_t cut) {
    std::vector<Piece> counts;
    const auto add_from = [&](std::size_t at, std::size_t wanted) {
        while (wanted > 0 && at < cut) {
            const std::size_t end = std::min(text.find_first_of(" \n", at), cut);
            const bool known = std::ranges::any_of(counts, [&](const Piece& piece) { return piece.begin == at; });
            if (!known && plain_integer(std::string_view(text).substr(at, end - at)) > 0) counts.push_back({at, end});
            at = end + 1;
            --wanted;
        }
    };
    add_from(0, most_guessed_counts - 2);
    if (cut == 0) return counts;
    const std::size_t line = text.rfind('\n', cut - 1) + 1;
    add_from(line, 1);
    if (line > 1) add_from(text.rfind('\n', line - 2) + 1, 1);
    return counts;
}

/// Guess 0 lowers nothing; the others lower one count by the number of pieces cut, by half of it, or by one.
std::optional<std::string> with_cut(const std::string& text, Piece cut, std::size_t pieces, std::size_t guess) {
    std::string shorter = text.substr(0, cut.begin) + text.substr(cut.end);
    if (guess-- == 0) return shorter;
    const std::vector<Piece> counts = possible_counts(text, cut.begin);
    if (guess / 3 >= counts.size()) return std::nullopt;
    const Piece count = counts[guess / 3];
    const auto step = static_cast<Cell>(guess % 3 == 0 ? pieces : guess % 3 == 1 ? pieces / 2 : 1);
    const Cell value = *plain_integer(std::string_view(text).substr(count.begin, count.end - count.begin));
    if (step == 0 || step > value) return std::nullopt;
    return shorter.replace(count.begin, count.end - count.begin, std::to_string(value - step));
}

bool leaves_sizes_unexplained(const Layout& layout) {
    return layout.cases == Layout::Cases::ToTheEnd || std::ranges::any_of(layout.parts, [&](const Part& part) {
               const bool wide = part.width.kind == Extent::Kind::Free || part.width.amount > 4;
               const bool tall = part.rows.kind == Extent::Kind::Free || part.rows.amount > 1;
               return (tall && part.rows != part.width) || part.rows.kind == Extent::Kind::Free ||
                      (wide && !part.characters && !tall);
           });
}

}  // namespace

void cut_raw_text(ShrinkState& state) {
    constexpr std::size_t guesses = 1 + 3 * most_guessed_counts;
    if (!leaves_sizes_unexplained(state.shape().layout())) return;
    for (const Unit unit : {Unit::Line, Unit::SpaceAndToken, Unit::TokenAndSpace}) {
        std::vector<Piece> pieces = pieces_of(state.text(), unit);
        for (std::size_t size = std::bit_floor(pieces.size()); size > 0;) {
            const std::size_t places = pieces.size() < size ? 0 : pieces.size() - size + 1;
            const std::size_t ranges = std::min(places, size > 2 ? 3 : most_ranges_per_size);
            const auto hit = state.attempt_texts(ranges * guesses, [&](std::size_t index) {
                const std::size_t end = pieces.size() - index / guesses * places / ranges;
                return with_cut(state.text(), {pieces[end - size].begin, pieces[end - 1].end}, size, index % guesses);
            });
            if (hit) {
                pieces = pieces_of(state.text(), unit);
            } else {
                size /= 2;
            }
        }
    }
}

}  // namespace grader::explaining
