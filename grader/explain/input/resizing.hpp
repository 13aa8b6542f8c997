#pragma once

#include "grader/explain/input/shape.hpp"

/// Changes of an input's sizes that keep its counts true.
namespace grader::explaining {

/// A direction in which an input can shrink or grow.
struct Axis {
    enum class Kind {
        Cases,
        Count,    ///< All that the number at `slot` announces.
        Rows,     ///< Of the part in `slot`, which nothing announces; likewise the next two.
        Columns,  ///< Of all its rows at once.
        Row,      ///< The cells of the row whose number is slot.column.
    };

    Kind kind = Kind::Cases;
    std::size_t case_index = 0;
    Slot slot;
};

/// What becomes of the numbers that name an axis's items when some items go.
enum class Renumbering {
    None,
    DropUsers,  ///< The rows that name a lost item go too, and the other names close up.
    Merge,      ///< A lost item's name passes to one that stays.
};

/// The axes of one case. Those that might change what a line means are left out unless `beyond_seen`.
std::vector<Axis> axes_of(const Shape& shape, const Tables& tables, std::size_t case_index, bool beyond_seen);

std::size_t length_of(const Tables& tables, const Axis& axis);

/// The ways of renumbering that differ along an axis, likeliest first.
std::vector<Renumbering> renumberings_for(const Shape& shape, const Axis& axis);

/// Keeps the items at `picks`, in that order; an index may repeat. False, leaving `tables` unusable, if that cannot be.
bool select_items(const Shape& shape, Tables& tables, const Axis& axis, std::span<const std::size_t> picks,
                  Renumbering renumbering);

/// Removes the edges from `begin` to `end` of a part that Shape::edge_column knows, making one vertex of each one's
/// ends.
bool contract_edges(const Shape& shape, Tables::Case& one, std::size_t part, std::size_t begin, std::size_t end);

/// Removes the items of an axis that no row names.
bool drop_unnamed_items(const Shape& shape, Tables& tables, const Axis& axis);

/// Restores what the shape has seen of a case's edges: no loops, no repeats, the lower end first.
void tidy_edges(const Shape& shape, Tables::Case& one);

/// 0 to `length`, without those from `begin` to `end`.
std::vector<std::size_t> indexes_without(std::size_t length, std::size_t begin, std::size_t end);

/// Replaces numbers by their ranks from `base`, which keeps their order and repeats.
void replace_by_ranks(std::span<Cell* const> cells, Cell base);

/// The cells of a case that lie in the field at `slot`.
std::vector<Cell*> cells_of(const Shape& shape, Tables::Case& one, Slot slot);

}  // namespace grader::explaining
