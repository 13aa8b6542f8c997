#include "grader/explain/mutator.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "grader/explain/resizing.hpp"

namespace grader::explaining {
namespace {

constexpr std::size_t most_grown_cells = 250'000;

/// The bounds that statements tend to choose.
constexpr std::array<Cell, 16> usual_bounds = {
    10,   20,     50,      100,     200,       500,           1000,          2000,
    5000, 10'000, 100'000, 200'000, 1'000'000, 1'000'000'000, 2'147'483'647, 1'000'000'000'000'000'000};

std::size_t count_cells(const Tables& tables) {
    std::size_t cells = 0;
    for (const Tables::Case& one : tables.cases) {
        for (const Tables::Table& table : one) {
            for (const Tables::Row& row : table) cells += row.size();
        }
    }
    return cells;
}

std::optional<Axis> random_axis(const Shape& shape, const Tables& tables, Random& random, bool bold) {
    std::vector<Axis> axes = axes_of(shape, tables, random.below(tables.cases.size()), bold);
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
bool keep_windows(const Shape& shape, Tables& tables, Random& random, bool bold, const Choose& choose) {
    const auto cut = [&](const Axis& axis) {
        const std::size_t length = length_of(tables, axis);
        const auto [start, size] = choose(length);
        return size >= length || select_somehow(shape, tables, axis, indexes_without(start + size, 0, start), random);
    };
    if (!cut({})) return false;
    for (std::size_t index = 0; index < tables.cases.size(); ++index) {
        std::vector<Axis> axes = axes_of(shape, tables, index, bold);
        // Cutting the vertices first would leave a sparse graph with no edges.
        std::ranges::stable_partition(axes,
                                      [&](const Axis& axis) { return renumberings_for(shape, axis).size() == 1; });
        for (const Axis& axis : axes) {
            const bool named_only = axis.kind == Axis::Kind::Count && !shape.field(axis.slot).is_count;
            if (named_only && !drop_unnamed_items(shape, tables, axis)) return false;
            if (!cut(axis)) return false;
        }
    }
    return true;
}

template <typename Order>
void reorder_cells(const std::vector<Cell*>& cells, const Order& order) {
    std::vector<Cell> values;
    for (const Cell* cell : cells) values.push_back(*cell);
    order(values);
    for (std::size_t i = 0; i < cells.size(); ++i) *cells[i] = values[i];
}

void shuffle_cells(const std::vector<Cell*>& cells, Random& random) {
    for (std::size_t i = cells.size(); i > 1; --i) std::swap(*cells[i - 1], *cells[random.below(i)]);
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
    return keep_windows(shape_, tables, random_, bold_, [&](std::size_t whole) {
        return std::pair(first_window || whole <= length ? 0 : random_.below(whole - length + 1), length);
    });
}

bool Mutator::reduce(Tables& tables) {
    const std::size_t plan = random_.below(8);
    bool usable = true;
    if (plan < 2) {
        usable = cut_each_axis(tables, 16) && refill(tables, plan == 0);
    } else if (plan < 5) {
        usable = close_gap(tables);
    } else {
        usable = drop_items(tables) && (!random_.one_in(3) || drop_items(tables));
        usable = usable && (plan == 5 ? lower_cells(tables) : stir(tables));
    }
    if (usable) settle(tables);
    return usable;
}

bool Mutator::sprout(Tables& tables) {
    // A failure may need a long, thin input where the present one is square.
    if (random_.one_in(3) && !add_items(tables, false)) return false;
    if (!cut_each_axis(tables, 5) || !refill(tables, !random_.one_in(6))) return false;
    settle(tables);
    return true;
}

bool Mutator::vary(Tables& tables) {
    const auto axis = random_axis(shape_, tables, random_, bold_);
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
    const auto axis = random_axis(shape_, tables, random_, bold_);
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

bool Mutator::stir(Tables& tables) {
    for (std::size_t left = 1 + random_.low(4); left > 0; --left) {
        if (!(random_.one_in(6) ? swap_items(tables) : change_cell(tables))) return false;
    }
    return true;
}

bool Mutator::drop_items(Tables& tables) {
    const auto axis = random_axis(shape_, tables, random_, bold_);
    const std::size_t length = axis ? length_of(tables, *axis) : 0;
    if (length < 2) return true;
    const std::size_t count = 1 + random_.low(length - 1);
    const std::size_t begin = random_.below(length - count + 1);
    return select_somehow(shape_, tables, *axis, indexes_without(length, begin, begin + count), random_);
}

bool Mutator::cut_each_axis(Tables& tables, std::size_t usual_length) {
    return keep_windows(shape_, tables, random_, bold_, [&](std::size_t length) {
        const std::size_t size = 1 + random_.below(random_.one_in(8) ? length : std::min(length, usual_length));
        return std::pair(size >= length || random_.one_in(2) ? 0 : random_.below(length - size + 1), size);
    });
}

bool Mutator::add_items(Tables& tables, bool far) {
    const auto axis = random_axis(shape_, tables, random_, bold_);
    const std::size_t length = axis ? length_of(tables, *axis) : 0;
    if (length == 0) return true;
    std::size_t wanted = length + 1 + random_.low(2 * length + 4);
    if (far) {
        const bool largest_seen = axis->kind == Axis::Kind::Count && (!bold_ || random_.one_in(2));
        wanted = static_cast<std::size_t>(largest_seen ? shape_.field(axis->slot).most : usual_bounds[random_.low(12)]);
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
    const auto axis = random_axis(shape_, tables, random_, bold_);
    const std::size_t length = axis ? length_of(tables, *axis) : 0;
    if (length < 2) return change_cell(tables);
    std::vector<std::size_t> picks = indexes_without(length, 0, 0);
    const std::size_t first = random_.below(length);
    std::swap(picks[first], picks[random_.below(length)]);
    return select_somehow(shape_, tables, *axis, picks, random_);
}

std::vector<Slot> Mutator::value_fields() const {
    std::vector<Slot> slots;
    for (std::size_t part = 0; part < shape_.layout().parts.size(); ++part) {
        for (std::size_t column = 0; column < shape_.fields(part).size(); ++column) {
            const Field& field = shape_.fields(part)[column];
            const bool filled = field.cells > 0 || !field.alphabet.empty();
            if (filled && !field.is_count && !shape_.is_indexed({part, column})) slots.push_back({part, column});
        }
    }
    return slots;
}

Mutator::Range Mutator::range_for(const Tables::Case& one, Slot slot, bool small) {
    const Field& field = shape_.field(slot);
    if (!field.has_integers()) return {0, 1};
    if (field.index_of && (!bold_ || !random_.one_in(shape_.part(slot.part).is_header() ? 2 : 16))) {
        return {field.base(),
                std::min(one[field.index_of->part][0][field.index_of->column], first_word / 2) + field.base() - 1};
    }
    if (small) {
        const Cell reach = random_.between(1, 9);
        const Cell least = std::clamp<Cell>(field.least, -reach, bold_ && random_.one_in(8) ? 0 : 1);
        return {least, std::min(std::max<Cell>(least, 0) + reach, bold_ ? first_word : field.most)};
    }
    Range range{field.least, field.most};
    if (bold_ && random_.one_in(2)) {
        range.most = random_.one_in(3) ? 1'000'000'000 : random_.pick(usual_bounds);
        range.least = field.least < 0 || random_.one_in(8) ? -range.most : std::min<Cell>(field.least, 1);
    }
    const std::size_t end = random_.below(6);
    if (end == 0) range.least = std::max(range.least, range.most - random_.between(0, 3));
    if (end == 1) range.most = std::min(range.most, range.least + random_.between(0, 3));
    return range;
}

std::vector<Cell> Mutator::alphabet_for(const Field& field) {
    std::vector<Cell> alphabet = field.alphabet;
    if (!bold_ || !random_.one_in(8)) return alphabet;
    const Cell neighbour = random_.pick(alphabet) + (random_.one_in(2) ? 1 : -1);
    if (neighbour > 0 && neighbour < 128 && std::isalnum(static_cast<int>(neighbour)) != 0)
        alphabet.push_back(neighbour);
    return alphabet;
}

bool Mutator::change_cell(Tables& tables, bool small) {
    const std::vector<Slot> slots = value_fields();
    if (slots.empty()) return true;
    Slot slot = random_.pick(slots);
    if (shape_.part(slot.part).is_header()) slot = random_.pick(slots);
    Tables::Case& one = random_.pick(tables.cases);
    const std::vector<Cell*> cells = cells_of(shape_, one, slot);
    if (cells.empty()) return true;
    const Field& field = shape_.field(slot);
    Cell& cell = *random_.pick(cells);
    if (!field.alphabet.empty()) {
        const std::vector<Cell> alphabet = alphabet_for(field);
        cell = alphabet[small ? random_.below(std::min<std::size_t>(alphabet.size(), 4 + random_.below(2)))
                        : random_.one_in(2) ? random_.low(alphabet.size())
                                            : random_.below(alphabet.size())];
    } else if (field.permutation && field.well_seen()) {
        std::swap(cell, *random_.pick(cells));
    } else if (cell >= first_word || (cells.size() > 1 && random_.one_in(5))) {
        cell = *random_.pick(cells);
    } else if (random_.one_in(4)) {
        cell += random_.one_in(2) ? 1 : -1;
    } else {
        const Range range = range_for(one, slot, small || random_.one_in(2));
        cell = random_.between(range.least, range.most);
    }
    return true;
}

bool Mutator::lower_cells(Tables& tables) {
    const std::size_t odds = 1 + random_.below(4);
    const Cell step = 1 + static_cast<Cell>(random_.low(3));
    for (const Slot slot : value_fields()) {
        const Field& field = shape_.field(slot);
        if (field.index_of) continue;
        for (Cell* cell : cells_of(shape_, random_.pick(tables.cases), slot)) {
            if (*cell >= first_word || *cell <= step || !random_.one_in(odds)) continue;
            if (field.alphabet.empty() || field.characters[static_cast<std::size_t>(*cell - step)]) *cell -= step;
        }
    }
    return true;
}

bool Mutator::reorder_field(Tables& tables) {
    const std::vector<Slot> slots = value_fields();
    if (slots.empty()) return true;
    const Slot slot = random_.pick(slots);
    const std::vector<Cell*> cells = cells_of(shape_, random_.pick(tables.cases), slot);
    const std::size_t kind = random_.below(4);
    reorder_cells(cells, [&](std::vector<Cell>& values) {
        if (kind < 2) std::ranges::sort(values);
        if (kind == 1 || kind == 2) std::ranges::reverse(values);
        if (kind == 3) std::ranges::rotate(values, values.begin() + static_cast<Cell>(random_.below(values.size())));
    });
    return true;
}

void Mutator::refill_field(Tables::Case& one, Slot slot, bool small) {
    const Field& field = shape_.field(slot);
    const std::vector<Cell*> cells = cells_of(shape_, one, slot);
    if (!field.alphabet.empty()) {
        // A few characters, some far likelier than others, give the long runs that uniform noise lacks.
        std::vector<Cell> alphabet = alphabet_for(field);
        if (small) alphabet.resize(std::min(alphabet.size(), 2 + random_.below(4)));
        std::vector<Cell> bag;
        for (const Cell character : alphabet) bag.insert(bag.end(), 1 + random_.low(8), character);
        for (Cell* cell : cells) *cell = random_.pick(bag);
        return;
    }
    if (field.permutation && field.well_seen()) return shuffle_cells(cells, random_);
    const Range range = range_for(one, slot, small);
    for (Cell* cell : cells) {
        if (*cell < first_word) *cell = random_.between(range.least, range.most);
    }
}

bool Mutator::refill(Tables& tables, bool small) {
    for (const Slot slot : value_fields()) {
        const Part& part = shape_.part(slot.part);
        const Field& field = shape_.field(slot);
        const bool tree = field.index_of && part.rows.counted_by(*field.index_of) && part.rows.amount == -1;
        if (tree || random_.one_in(part.is_header() ? 2 : 8)) continue;
        for (Tables::Case& one : tables.cases) refill_field(one, slot, small);
    }
    return true;
}

void Mutator::settle(Tables& tables) {
    if (bold_ && random_.one_in(4)) return;
    for (Tables::Case& one : tables.cases) {
        tidy_edges(shape_, one);
        for (const Slot slot : value_fields()) {
            const Field& field = shape_.field(slot);
            if (!field.ascending || !field.well_seen()) continue;
            reorder_cells(cells_of(shape_, one, slot), [](std::vector<Cell>& values) { std::ranges::sort(values); });
        }
    }
}

}  // namespace grader::explaining
