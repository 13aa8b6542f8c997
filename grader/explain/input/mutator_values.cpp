#include <algorithm>
#include <cctype>

#include "grader/explain/input/mutator.hpp"
#include "grader/explain/input/resizing.hpp"

// The mutator's changes of values; those of sizes are in mutator.cpp.
namespace grader::explaining {
namespace {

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
    if (field.index_of && (!beyond_seen_ || !random_.one_in(shape_.part(slot.part).is_header() ? 2 : 16))) {
        return {field.base(),
                std::min(one[field.index_of->part][0][field.index_of->column], first_word / 2) + field.base() - 1};
    }
    if (small) {
        const Cell reach = random_.between(1, 9);
        const Cell least = std::clamp<Cell>(field.least, -reach, beyond_seen_ && random_.one_in(8) ? 0 : 1);
        return {least, std::min(std::max<Cell>(least, 0) + reach, beyond_seen_ ? first_word : field.most)};
    }
    Range range{field.least, field.most};
    if (beyond_seen_ && random_.one_in(2)) {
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
    if (!beyond_seen_ || !random_.one_in(8)) return alphabet;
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
        if (kind == 3) {
            std::rotate(values.begin(), values.begin() + static_cast<Cell>(random_.below(values.size())), values.end());
        }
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
    if (beyond_seen_ && random_.one_in(4)) return;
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
