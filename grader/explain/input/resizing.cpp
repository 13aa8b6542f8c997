#include "grader/explain/input/resizing.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace grader::explaining {
namespace {

constexpr Cell most_named_items = 2'000'000;
constexpr std::size_t most_row_axes = 32;
using Picks = std::span<const std::size_t>;

/// With `offset` -1 the list has nothing for the first item.
template <typename Item>
bool gather(std::vector<Item>& items, Picks picks, std::int64_t offset = 0) {
    const std::size_t skipped = offset == 0 ? 0 : 1;
    if (picks.size() < skipped) return false;
    std::vector<Item> kept;
    kept.reserve(picks.size());
    for (const std::size_t pick : picks.subspan(skipped)) {
        const std::size_t index = std::max(pick, skipped) - skipped;
        if (index >= items.size()) return false;
        kept.push_back(items[index]);
    }
    items = std::move(kept);
    return true;
}

Cell& count_in(Tables::Case& one, Slot count) {
    return one[count.part][0][count.column];
}

/// Resizes all that `count` announces, but for the rows of the part `spared`.
bool gather_counted(const Shape& shape, Tables::Case& one, Slot count, Picks picks,
                    std::optional<std::size_t> spared = std::nullopt) {
    count_in(one, count) = std::ssize(picks);
    for (std::size_t index = 0; index < one.size(); ++index) {
        const Part& part = shape.part(index);
        if (!part.rows.counted_by(count) && !part.width.counted_by(count)) continue;
        if (part.rows.counted_by(count) && index != spared && !gather(one[index], picks, part.rows.amount))
            return false;
        for (Tables::Row& row : one[index]) {
            if (part.width.counted_by(count) && !gather(row, picks, part.width.amount)) return false;
        }
        const Field& field = shape.field({index, 0});
        if (field.permutation && field.well_seen() && !field.index_of) {
            replace_by_ranks(cells_of(shape, one, {index, 0}), field.base());
        }
    }
    return true;
}

/// Keeps some rows of a part, if its count is its own.
bool keep_rows(const Shape& shape, Tables::Case& one, std::size_t part, Picks rows) {
    const Extent& extent = shape.part(part).rows;
    if (rows.size() == one[part].size()) return true;
    if (extent.kind == Extent::Kind::Free) return gather(one[part], rows);
    return extent.kind == Extent::Kind::Counted && extent.amount == 0 && gather_counted(shape, one, extent.count, rows);
}

/// Calls `visit(part, row, cell, base)` for each number that names one of the first `size` items of `count`.
template <typename Visit>
void for_each_name(const Shape& shape, Tables::Case& one, Slot count, std::size_t size, const Visit& visit) {
    for (std::size_t part = 0; part < one.size(); ++part) {
        for (std::size_t row = 0; row < one[part].size(); ++row) {
            for (std::size_t column = 0; column < one[part][row].size(); ++column) {
                const Field& field = shape.field({part, column});
                Cell& cell = one[part][row][column];
                if (field.index_of != count || cell < field.base() || cell - field.base() >= static_cast<Cell>(size))
                    continue;
                visit(part, row, cell, field.base());
            }
        }
    }
}

void rename_items(const Shape& shape, Tables::Case& one, Slot count, const std::vector<std::size_t>& names) {
    for_each_name(shape, one, count, names.size(), [&](std::size_t, std::size_t, Cell& cell, Cell base) {
        cell = static_cast<Cell>(names[static_cast<std::size_t>(cell - base)]) + base;
    });
}

/// Removes the edges that are not `kept`, and merges their ends.
bool contract_all_but(const Shape& shape, Tables::Case& one, std::size_t part, Picks kept) {
    const std::size_t column = *shape.edge_column(part);
    const Field& end = shape.field({part, column});
    const Slot count = *end.index_of;
    const Cell size = count_in(one, count);
    if (size < 1 || size > most_named_items) return false;
    std::vector<std::size_t> leader(static_cast<std::size_t>(size));
    std::iota(leader.begin(), leader.end(), 0);
    const auto find = [&](std::size_t item) {
        while (leader[item] != item) item = leader[item] = leader[leader[item]];
        return item;
    };
    std::vector<bool> stays(one[part].size());
    for (const std::size_t row : kept) stays[row] = true;
    for (std::size_t row = 0; row < stays.size(); ++row) {
        const auto from = static_cast<std::size_t>(one[part][row][column] - end.base());
        const auto to = static_cast<std::size_t>(one[part][row][column + 1] - end.base());
        if (std::max(from, to) >= leader.size()) return false;
        if (stays[row]) continue;
        const std::size_t a = find(from);
        const std::size_t b = find(to);
        leader[std::max(a, b)] = std::min(a, b);
    }

    std::vector<std::size_t> survivors;
    std::vector<std::size_t> names(leader.size());
    for (std::size_t item = 0; item < leader.size(); ++item) {
        names[item] = find(item) == item ? survivors.size() : names[find(item)];
        if (find(item) == item) survivors.push_back(item);
    }
    const Extent& rows = shape.part(part).rows;
    if (rows.counted_by(count)) {
        if (std::ssize(kept) != std::ssize(survivors) + rows.amount || !gather(one[part], kept)) return false;
    } else if (!keep_rows(shape, one, part, kept)) {
        return false;
    }
    rename_items(shape, one, count, names);
    if (!gather_counted(shape, one, count, survivors, part)) return false;
    tidy_edges(shape, one);
    return true;
}

/// A tree stays one: it shrinks by contraction and grows by leaves.
bool resize_tree(const Shape& shape, Tables::Case& one, std::size_t part, Slot count, Picks picks) {
    const std::size_t size = one[part].size() + 1;
    if (picks.size() <= size) {
        std::vector<std::size_t> edges;
        for (const std::size_t pick : picks.subspan(1)) edges.push_back(std::max<std::size_t>(pick, 1) - 1);
        return (edges.empty() || size > 1) && contract_all_but(shape, one, part, edges);
    }
    if (size == 1) return false;
    const std::size_t column = *shape.edge_column(part);
    const Cell base = shape.field({part, column}).base();
    std::vector<std::size_t> items = indexes_without(size, 0, 0);
    for (const std::size_t pick : picks.subspan(size)) {
        Tables::Row leaf = one[part][pick % (size - 1)];
        leaf[column] = static_cast<Cell>(pick + items.size() - size) + base;
        leaf[column + 1] = std::ssize(items) + base;
        one[part].push_back(std::move(leaf));
        items.push_back(pick);
    }
    return gather_counted(shape, one, count, items, part);
}

bool select_counted(const Shape& shape, Tables::Case& one, Slot count, Picks picks, Renumbering renumbering) {
    if (renumbering == Renumbering::None || picks.empty()) return gather_counted(shape, one, count, picks);
    for (std::size_t part = 0; part < one.size(); ++part) {
        const auto column = shape.edge_column(part);
        const Extent& rows = shape.part(part).rows;
        if (column && rows.counted_by(count) && rows.amount == -1 && shape.field({part, *column}).index_of == count) {
            return resize_tree(shape, one, part, count, picks);
        }
    }

    const auto size = static_cast<std::size_t>(count_in(one, count));
    std::vector<std::size_t> names(size, picks.size());
    for (std::size_t i = picks.size(); i-- > 0;) names[picks[i]] = i;
    for (std::size_t part = 0; renumbering == Renumbering::DropUsers && part < one.size(); ++part) {
        if (shape.part(part).single_row() || shape.part(part).rows.counted_by(count)) continue;
        std::vector<bool> lost(one[part].size());
        for_each_name(shape, one, count, size, [&](std::size_t in, std::size_t row, Cell cell, Cell base) {
            if (in == part && names[static_cast<std::size_t>(cell - base)] == picks.size()) lost[row] = true;
        });
        std::vector<std::size_t> rows = indexes_without(lost.size(), 0, 0);
        std::erase_if(rows, [&](std::size_t row) { return lost[row]; });
        if (!keep_rows(shape, one, part, rows)) return false;
    }
    for (std::size_t item = 0; item < size; ++item) {
        if (names[item] == picks.size()) names[item] = item == 0 ? 0 : names[item - 1];
    }
    if (!gather_counted(shape, one, count, picks)) return false;
    rename_items(shape, one, count, names);
    tidy_edges(shape, one);
    return true;
}

void add_table_axes(const Shape& shape, const Tables::Table& table, Axis at, bool beyond_seen,
                    std::vector<Axis>& axes) {
    const Part& part = shape.part(at.slot.part);
    const auto add = [&](Axis::Kind kind, std::size_t row) {
        axes.push_back({kind, at.case_index, {at.slot.part, row}});
    };
    if (part.rows.kind == Extent::Kind::Free) add(Axis::Kind::Rows, 0);
    const bool free = part.width.kind == Extent::Kind::Free;
    if (!free && part.width.kind != Extent::Kind::Prefixed) return;
    if (free && !part.characters && !part.single_row() && !beyond_seen) return;
    if (free && table.size() > 1) add(Axis::Kind::Columns, 0);
    for (std::size_t row = 0; row < std::min(table.size(), most_row_axes); ++row) add(Axis::Kind::Row, row);
}

}  // namespace

std::vector<Axis> axes_of(const Shape& shape, const Tables& tables, std::size_t case_index, bool beyond_seen) {
    const Tables::Case& one = tables.cases[case_index];
    std::vector<Axis> axes;
    for (std::size_t part = 0; part < one.size(); ++part) {
        add_table_axes(shape, one[part], {.case_index = case_index, .slot = {part, 0}}, beyond_seen, axes);
        for (std::size_t column = 0; shape.part(part).is_header() && column < one[part][0].size(); ++column) {
            const Cell value = one[part][0][column];
            const bool announces = shape.field({part, column}).is_count || shape.is_indexed({part, column});
            if (announces && value >= 0 && value <= most_named_items) {
                axes.push_back({Axis::Kind::Count, case_index, {part, column}});
            }
        }
    }
    return axes;
}

std::size_t length_of(const Tables& tables, const Axis& axis) {
    if (axis.kind == Axis::Kind::Cases) return tables.cases.size();
    const Tables::Table& table = tables.cases[axis.case_index][axis.slot.part];
    if (axis.kind == Axis::Kind::Count) return static_cast<std::size_t>(table[0][axis.slot.column]);
    if (axis.kind == Axis::Kind::Rows) return table.size();
    if (axis.kind == Axis::Kind::Row) return axis.slot.column < table.size() ? table[axis.slot.column].size() : 0;
    std::size_t widest = 0;
    for (const Tables::Row& row : table) widest = std::max(widest, row.size());
    return widest;
}

std::vector<Renumbering> renumberings_for(const Shape& shape, const Axis& axis) {
    if (axis.kind != Axis::Kind::Count || !shape.is_indexed(axis.slot)) return {Renumbering::None};
    if (!shape.field(axis.slot).is_count) return {Renumbering::DropUsers, Renumbering::Merge};
    return {Renumbering::DropUsers, Renumbering::Merge, Renumbering::None};
}

bool select_items(const Shape& shape, Tables& tables, const Axis& axis, Picks picks, Renumbering renumbering) {
    if (axis.kind == Axis::Kind::Cases) return !picks.empty() && gather(tables.cases, picks);
    Tables::Case& one = tables.cases[axis.case_index];
    Tables::Table& table = one[axis.slot.part];
    if (axis.kind == Axis::Kind::Count) return select_counted(shape, one, axis.slot, picks, renumbering);
    if (axis.kind == Axis::Kind::Rows) return gather(table, picks);
    if (axis.kind == Axis::Kind::Row) return axis.slot.column < table.size() && gather(table[axis.slot.column], picks);
    for (Tables::Row& row : table) {
        std::vector<std::size_t> present(picks.begin(), picks.end());
        std::erase_if(present, [&](std::size_t pick) { return pick >= row.size(); });
        if (!present.empty()) gather(row, present);
    }
    return true;
}

bool contract_edges(const Shape& shape, Tables::Case& one, std::size_t part, std::size_t begin, std::size_t end) {
    return contract_all_but(shape, one, part, indexes_without(one[part].size(), begin, end));
}

bool drop_unnamed_items(const Shape& shape, Tables& tables, const Axis& axis) {
    if (axis.kind != Axis::Kind::Count || !shape.is_indexed(axis.slot)) return false;
    std::vector<bool> named(length_of(tables, axis));
    for_each_name(
        shape, tables.cases[axis.case_index], axis.slot, named.size(),
        [&](std::size_t, std::size_t, Cell cell, Cell base) { named[static_cast<std::size_t>(cell - base)] = true; });
    // The first and the last are often named by the statement, as a start and a goal.
    std::vector<std::size_t> picks = indexes_without(named.size(), 0, 0);
    std::erase_if(picks, [&](std::size_t item) { return !named[item] && item != 0 && item + 1 != named.size(); });
    return select_items(shape, tables, axis, picks, Renumbering::Merge);
}

void tidy_edges(const Shape& shape, Tables::Case& one) {
    for (std::size_t part = 0; part < one.size(); ++part) {
        const auto column = shape.edge_column(part);
        if (!column || !shape.field({part, *column}).well_seen()) continue;
        const Field& field = shape.field({part, *column});
        std::set<std::pair<Cell, Cell>> seen;
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; row < one[part].size(); ++row) {
            Cell& from = one[part][row][*column];
            Cell& to = one[part][row][*column + 1];
            if (field.below_next && from > to) std::swap(from, to);
            if (field.unlike_next && from == to) continue;
            if (!field.unique_with_next || seen.insert(std::minmax(from, to)).second) rows.push_back(row);
        }
        if (!rows.empty() && !shape.part(part).rows.counted_by(*field.index_of)) keep_rows(shape, one, part, rows);
    }
}

std::vector<std::size_t> indexes_without(std::size_t length, std::size_t begin, std::size_t end) {
    std::vector<std::size_t> indexes;
    for (std::size_t i = 0; i < length; ++i) {
        if (i < begin || i >= end) indexes.push_back(i);
    }
    return indexes;
}

void replace_by_ranks(std::span<Cell* const> cells, Cell base) {
    std::vector<Cell> values;
    for (const Cell* cell : cells) values.push_back(*cell);
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    for (Cell* cell : cells) {
        if (*cell < first_word) *cell = base + (std::ranges::lower_bound(values, *cell) - values.begin());
    }
}

std::vector<Cell*> cells_of(const Shape& shape, Tables::Case& one, Slot slot) {
    std::vector<Cell*> cells;
    for (Tables::Row& row : one[slot.part]) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (shape.field_index({slot.part, column}) == slot.column) cells.push_back(&row[column]);
        }
    }
    return cells;
}

}  // namespace grader::explaining
