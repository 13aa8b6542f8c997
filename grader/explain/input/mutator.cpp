#include "grader/explain/input/mutator.hpp"

#include <algorithm>

#include "grader/explain/input/resizing.hpp"

namespace grader::explaining {
namespace {

constexpr std::size_t most_grown_cells = 250'000;

std::size_t count_cells(const Tables& tables) {
    std::size_t cells = 0;
    for (const Tables::Case& one : tables.cases) {
        for (const Tables::Table& table : one) {
            for (const Tables::Row& row : table) cells += row.size();
        }
    }
    return cells;
}

std::optional<Axis> random_axis(const Shape& shape, const Tables& tables, Random& random, bool beyond_seen) {
    std::vector<Axis> axes = axes_of(shape, tables, random.below(tables.cases.size()), beyond_seen);
    if (shape.layout().cases != Layout::Cases::One) axes.push_back({});
    return axes.empty() ? std::nullopt : std::optional(random.pick(axes));
}

bool select_somehow(const Shape& shape, Tables& tables, const Axis& axis, std::span<const std::size_t> picks,
                    Random& random) {
    const std::vector<Renumbering> ways = renumberings_for(shape, axis);
    return select_items(shape, tables, axis, picks, random.pick(ways));
}

/// Calls `choose(length)` for the start and size of the window to keep on each axis, the cases' first.
template <typename Choose>
bool keep_windows(const Shape& shape, Tables& tables, Random& random, bool beyond_seen, const Choose& choose) {
    const auto cut = [&](const Axis& axis) {
        const std::size_t length = length_of(tables, axis);
        const auto [start, size] = choose(length);
        return size >= length || select_somehow(shape, tables, axis, indexes_without(start + size, 0, start), random);
    };
    if (!cut({})) return false;
    for (std::size_t index = 0; index < tables.cases.size(); ++index) {
        std::vector<Axis> axes = axes_of(shape, tables, index, beyond_seen);
        // Cutting the vertices first would leave a sparse graph with no edges.
        std::stable_partition(axes.begin(), axes.end(),
                              [&](const Axis& axis) { return renumberings_for(shape, axis).size() == 1; });
        for (const Axis& axis : axes) {
            const bool named_only = axis.kind == Axis::Kind::Count && !shape.field(axis.slot).is_count;
            if (named_only && !drop_unnamed_items(shape, tables, axis)) return false;
            if (!cut(axis)) return false;
        }
    }
    return true;
}

}  // namespace

bool Mutator::mutate(Tables& tables) {
    bool usable = true;
    const std::size_t plan = random_.below(8);
    const bool far = random_.one_in(8);
    if (plan < 2) usable = add_items(tables, far) && (random_.one_in(2) || add_items(tables, far));
    if (plan == 2) usable = cut_each_axis(tables, 7);
    if (usable && plan < 4 && !random_.one_in(4)) usable = refill(tables, random_.one_in(2));
    for (std::size_t left = random_.low(5) + (plan < 4 ? 0 : 1); usable && left > 0; --left) {
        const std::size_t kind = random_.below(10);
        usable = kind == 0   ? drop_items(tables)
                 : kind == 1 ? swap_items(tables)
                 : kind == 2 ? reorder_field(tables)
                             : change_cell(tables);
    }
    if (usable) settle(tables);
    return usable;
}

bool Mutator::crop(Tables& tables, std::size_t length, bool first_window) {
    return keep_windows(shape_, tables, random_, beyond_seen_, [&](std::size_t whole) {
        return std::pair(first_window || whole <= length ? 0 : random_.below(whole - length + 1), length);
    });
}

bool Mutator::reduce(Tables& tables) {
    const std::size_t plan = random_.below(8);
    bool usable = true;
    if (plan < 2) {
        usable =
            (plan == 0 ? cut_each_axis(tables, 16) : flatten_one_axis(tables)) && refill(tables, random_.one_in(3));
    } else if (plan < 5) {
        usable = (plan == 2 && random_.one_in(2) && overlay_rows(tables)) || close_gap(tables);
    } else {
        usable = drop_items(tables) && (!random_.one_in(3) || drop_items(tables));
        usable = usable && (plan == 5 ? lower_cells(tables) : change_values(tables));
    }
    if (usable) settle(tables);
    return usable;
}

bool Mutator::make_tiny(Tables& tables) {
    // A failure may need a long, thin input where the present one is square.
    if (random_.one_in(3) && !add_items(tables, false)) return false;
    if (!cut_each_axis(tables, 5) || !refill(tables, !random_.one_in(6))) return false;
    settle(tables);
    return true;
}

bool Mutator::vary(Tables& tables) {
    const auto axis = random_axis(shape_, tables, random_, beyond_seen_);
    if (const std::size_t length = axis ? length_of(tables, *axis) : 0; length > 0 && random_.one_in(4)) {
        std::vector<std::size_t> picks = indexes_without(length, 0, 0);
        if (length > 1 && random_.one_in(2)) {
            picks.pop_back();
        } else {
            picks.push_back(random_.below(length));
        }
        if (!select_somehow(shape_, tables, *axis, picks, random_)) return false;
    }
    for (std::size_t left = 1 + random_.low(3); left > 0; --left) change_cell(tables, true);
    settle(tables);
    return true;
}

/// Small values may be distances along the axis: those that reach across the dropped items shorten with it.
bool Mutator::close_gap(Tables& tables) {
    const auto axis = random_axis(shape_, tables, random_, beyond_seen_);
    const std::size_t length = axis ? length_of(tables, *axis) : 0;
    if (length < 2 || axis->kind != Axis::Kind::Count) return drop_items(tables);
    const std::size_t count = 1 + random_.low(std::min<std::size_t>(length - 1, 4));
    const std::size_t begin = random_.below(length - count + 1);
    const bool all = random_.one_in(3);
    Tables::Case& one = tables.cases[axis->case_index];
    for (std::size_t index = 0; index < one.size(); ++index) {
        const Part& part = shape_.part(index);
        const bool down = part.rows.counted_by(axis->slot);
        if (!down && !part.width.counted_by(axis->slot)) continue;
        for (std::size_t row = 0; row < one[index].size(); ++row) {
            for (std::size_t column = 0; column < one[index][row].size(); ++column) {
                Cell& cell = one[index][row][column];
                const std::size_t at = down ? row : column;
                const Cell reach = part.characters ? (cell <= '9' ? cell - '0' : 0) : cell;
                const auto across = static_cast<Cell>(at < begin ? begin + count - at : at + 1 - begin);
                const bool crosses = reach >= across && reach > static_cast<Cell>(count) && cell < first_word;
                if (crosses && (all || random_.one_in(2))) cell -= static_cast<Cell>(count);
            }
        }
    }
    return select_somehow(shape_, tables, *axis, indexes_without(length, begin, begin + count), random_);
}

bool Mutator::change_values(Tables& tables) {
    for (std::size_t left = 1 + random_.low(4); left > 0; --left) {
        if (!(random_.one_in(6) ? swap_items(tables) : change_cell(tables))) return false;
    }
    return true;
}

bool Mutator::drop_items(Tables& tables) {
    const auto axis = random_axis(shape_, tables, random_, beyond_seen_);
    const std::size_t length = axis ? length_of(tables, *axis) : 0;
    if (length < 2) return true;
    const std::size_t count = 1 + random_.low(length - 1);
    const std::size_t begin = random_.below(length - count + 1);
    return select_somehow(shape_, tables, *axis, indexes_without(length, begin, begin + count), random_);
}

bool Mutator::cut_each_axis(Tables& tables, std::size_t usual_length) {
    return keep_windows(shape_, tables, random_, beyond_seen_, [&](std::size_t length) {
        const std::size_t size = 1 + random_.below(random_.one_in(8) ? length : std::min(length, usual_length));
        return std::pair(size >= length || random_.one_in(2) ? 0 : random_.below(length - size + 1), size);
    });
}

bool Mutator::flatten_one_axis(Tables& tables) {
    const auto axis = random_axis(shape_, tables, random_, beyond_seen_);
    const std::size_t length = axis ? length_of(tables, *axis) : 0;
    return length > 1 &&
           select_somehow(shape_, tables, *axis,
                          indexes_without(1 + random_.low(std::min<std::size_t>(length - 1, 3)), 0, 0), random_);
}

bool Mutator::add_items(Tables& tables, bool far) {
    const auto axis = random_axis(shape_, tables, random_, beyond_seen_);
    const std::size_t length = axis ? length_of(tables, *axis) : 0;
    if (length == 0) return true;
    std::size_t wanted = length + 1 + random_.low(2 * length + 4);
    if (far) {
        const bool largest_seen = axis->kind == Axis::Kind::Count && (!beyond_seen_ || random_.one_in(2));
        wanted =
            static_cast<std::size_t>(largest_seen ? shape_.field(axis->slot).most : usual_bounds.at(random_.low(12)));
    }
    const bool square = std::ranges::any_of(shape_.layout().parts, [&](const Part& part) {
        return part.rows.counted_by(axis->slot) && part.width.counted_by(axis->slot);
    });
    const std::size_t growth = wanted / length;
    if (wanted <= length || wanted > most_grown_cells) return true;
    if (growth * (square ? growth : 1) * std::max<std::size_t>(count_cells(tables) / 4, 1) > most_grown_cells)
        return true;
    std::vector<std::size_t> picks = indexes_without(length, 0, 0);
    const std::size_t style = random_.below(3);
    while (picks.size() < wanted) {
        picks.push_back(style == 0 ? picks.size() % length : style == 1 ? length - 1 : random_.below(length));
    }
    return select_items(shape_, tables, *axis, picks, renumberings_for(shape_, *axis).front());
}

bool Mutator::swap_items(Tables& tables) {
    const auto axis = random_axis(shape_, tables, random_, beyond_seen_);
    const std::size_t length = axis ? length_of(tables, *axis) : 0;
    if (length < 2) return change_cell(tables);
    std::vector<std::size_t> picks = indexes_without(length, 0, 0);
    const std::size_t first = random_.below(length);
    std::swap(picks[first], picks[random_.below(length)]);
    return select_somehow(shape_, tables, *axis, picks, random_);
}

}  // namespace grader::explaining
