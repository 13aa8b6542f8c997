#pragma once

#include <array>

#include "grader/explain/input/random.hpp"
#include "grader/explain/input/shape.hpp"

namespace grader::explaining {

/// The bounds that statements tend to choose, from the least.
inline constexpr std::array<Cell, 16> usual_bounds = {
    10,   20,     50,      100,     200,       500,           1000,          2000,
    5000, 10'000, 100'000, 200'000, 1'000'000, 1'000'000'000, 2'147'483'647, 1'000'000'000'000'000'000};

/// Random changes that keep an input's layout. Each returns false, leaving the tables unusable, if it does not apply.
/// With `beyond_seen`, values and sizes may exceed those in the shape, which needs a validator.
class Mutator {
public:
    Mutator(const Shape& shape, Random& random, bool beyond_seen)
        : shape_(shape), random_(random), beyond_seen_(beyond_seen) {}

    /// A few changes of any kind.
    bool mutate(Tables& tables);

    /// Cuts every axis to a window of at most `length` items: the first such window, or else one at random.
    bool crop(Tables& tables, std::size_t length, bool first_window);

    /// Removes some items, and then changes values so that the failure may survive or return.
    bool reduce(Tables& tables);

    /// Makes a tiny input with small values.
    bool make_tiny(Tables& tables);

    /// Makes one small change to a tiny input.
    bool vary(Tables& tables);

    /// Changes a few values, and no size.
    bool change_values(Tables& tables);

    /// Replaces a grid's marks by fewer, and changes no size: all that can be done for a board of a fixed size.
    bool thin_out(Tables& tables);

private:
    struct Grid {
        std::size_t case_index;
        std::size_t part;
        Tables::Table* rows;
        std::vector<Cell> alphabet;
    };
    struct Range {
        Cell least;
        Cell most;
    };

    bool drop_items(Tables& tables);
    bool flatten_one_axis(Tables& tables);
    bool close_gap(Tables& tables);
    bool overlay_rows(Tables& tables);  ///< Makes one of several, with the marks of all.
    bool cut_each_axis(Tables& tables, std::size_t usual_length);
    bool add_items(Tables& tables, bool far);  ///< With `far`, up to a likely bound of the statement.
    bool swap_items(Tables& tables);
    bool change_cell(Tables& tables, bool small = false);
    bool lower_cells(Tables& tables);
    bool reorder_field(Tables& tables);
    bool refill(Tables& tables, bool small);
    void refill_field(Tables::Case& one, Slot slot, bool small);
    void settle(Tables& tables);

    [[nodiscard]] std::vector<Slot> value_fields() const;
    std::optional<Grid> random_grid(Tables& tables);
    Range range_for(const Tables::Case& one, Slot slot, bool small);
    std::vector<Cell> alphabet_for(const Field& field);

    const Shape& shape_;
    Random& random_;
    bool beyond_seen_;
};

}  // namespace grader::explaining
