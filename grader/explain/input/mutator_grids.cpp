#include <algorithm>

#include "grader/explain/input/mutator.hpp"
#include "grader/explain/input/resizing.hpp"

// The mutator's changes of a grid as a picture: its plainest character is the background, and the others are marks.
namespace grader::explaining {

std::optional<Mutator::Grid> Mutator::random_grid(Tables& tables) {
    std::vector<Grid> grids;
    const std::size_t case_index = random_.below(tables.cases.size());
    for (std::size_t part = 0; part < shape_.layout().parts.size(); ++part) {
        Tables::Table& rows = tables.cases[case_index][part];
        const auto as_wide = [&](const Tables::Row& row) { return !row.empty() && row.size() == rows[0].size(); };
        if (!shape_.part(part).characters || rows.size() < 2 || !std::ranges::all_of(rows, as_wide)) continue;
        const std::vector<Cell>& alphabet = shape_.field({part, 0}).alphabet;
        if (alphabet.size() > 1) grids.push_back({case_index, part, &rows, alphabet});
    }
    return grids.empty() ? std::nullopt : std::optional(random_.pick(grids));
}

bool Mutator::overlay_rows(Tables& tables) {
    const std::optional<Grid> grid = random_grid(tables);
    if (!grid || shape_.part(grid->part).rows.kind != Extent::Kind::Counted) return false;
    Tables::Table& rows = *grid->rows;
    const std::size_t count = random_.one_in(2) ? rows.size() : 2 + random_.below(rows.size() - 1);
    const std::size_t first = random_.below(rows.size() - count + 1);
    const Cell background = grid->alphabet[0];
    for (std::size_t row = first + 1; row < first + count; ++row) {
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            Cell& kept = rows[first][column];
            if (rows[row][column] != background && (kept == background || random_.one_in(2))) kept = rows[row][column];
        }
    }
    const Axis axis{Axis::Kind::Count, grid->case_index, shape_.part(grid->part).rows.count};
    return select_items(shape_, tables, axis, indexes_without(rows.size(), first + 1, first + count),
                        Renumbering::None);
}

bool Mutator::thin_out(Tables& tables) {
    constexpr std::size_t most_marks = 4;
    const std::optional<Grid> grid = random_grid(tables);
    if (!grid) return false;
    Tables::Table& rows = *grid->rows;
    std::size_t marks = 0;
    for (Tables::Row& row : rows) {
        for (Cell& cell : row) marks += std::exchange(cell, grid->alphabet[0]) != grid->alphabet[0] ? 1 : 0;
    }
    if (marks < 2) return false;
    // Mistakes gather at the edges, and few marks matter only if they lie together.
    const std::size_t side = 2 + random_.low(3);
    const auto window = [&](std::size_t length) {
        const std::size_t last = length - std::min(side, length);
        const std::size_t place = random_.below(3);
        return std::pair(place == 0 ? 0 : place == 1 ? last : random_.below(last + 1), std::min(side, length));
    };
    const auto [top, height] = window(rows.size());
    const auto [left, width] = window(rows[0].size());
    for (std::size_t count = std::min(marks - 1, 1 + random_.below(most_marks)); count > 0; --count) {
        Tables::Row& row = rows[top + random_.below(height)];
        const Cell mark = grid->alphabet[1 + random_.low(grid->alphabet.size() - 1)];
        row[left + random_.below(width)] = mark;
    }
    return true;
}

}  // namespace grader::explaining
