#include "grader/explain/input/shape.hpp"

#include <algorithm>

namespace grader::explaining {
namespace {

constexpr std::size_t most_fields = 8;
using Fields = std::vector<std::vector<Field>>;

Fields blank_fields(const Layout& layout) {
    Fields fields;
    for (const Part& part : layout.parts) {
        const bool narrow = part.width.kind == Extent::Kind::Fixed && part.width.amount <= Cell{most_fields};
        const bool commands = part.width.kind == Extent::Kind::Free && !part.single_row();
        const bool board = part.rows == part.width && part.width.amount > 1;
        const std::size_t count = narrow ? static_cast<std::size_t>(part.width.amount) : commands ? most_fields : 1;
        fields.emplace_back(part.characters || board ? 1 : std::max<std::size_t>(count, 1));
    }
    return fields;
}

void observe_values(Field& field, std::vector<Cell>& values) {
    if (values.empty()) return;
    field.cells += values.size();
    for (const Cell value : values) {
        if (value >= first_word) continue;
        field.least = std::min(field.least, value);
        field.most = std::max(field.most, value);
    }
    field.ascending = field.ascending && std::ranges::is_sorted(values);
    if (!field.distinct) return;
    std::ranges::sort(values);
    field.distinct = std::ranges::adjacent_find(values) == values.end();
    field.permutation = field.permutation && field.distinct && (values[0] == 0 || values[0] == 1) &&
                        values.back() - values[0] + 1 == std::ssize(values);
}

void observe_pairs(Field& field, const Tables::Table& table, std::size_t column) {
    std::vector<std::pair<Cell, Cell>> pairs;
    for (const Tables::Row& row : table) {
        if (column + 1 >= row.size()) continue;
        field.below_next = field.below_next && row[column] <= row[column + 1];
        field.above_next = field.above_next && row[column] >= row[column + 1];
        field.unlike_next = field.unlike_next && row[column] != row[column + 1];
        if (field.unique_with_next) pairs.emplace_back(std::minmax(row[column], row[column + 1]));
    }
    std::ranges::sort(pairs);
    field.unique_with_next = field.unique_with_next && std::ranges::adjacent_find(pairs) == pairs.end();
}

void observe_table(std::vector<Field>& fields, const Part& part, const Tables::Table& table) {
    std::vector<std::vector<Cell>> values(fields.size());
    for (const Tables::Row& row : table) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (part.characters) {
                fields[0].characters.set(static_cast<std::size_t>(row[column]));
            } else {
                values[std::min(column, fields.size() - 1)].push_back(row[column]);
            }
        }
    }
    for (std::size_t i = 0; i < fields.size(); ++i) {
        observe_values(fields[i], values[i]);
        if (i + 1 < fields.size()) observe_pairs(fields[i], table, i);
    }
}

void observe_input(Fields& fields, const Layout& layout, const Tables& tables) {
    for (const Tables::Case& one : tables.cases) {
        for (std::size_t part = 0; part < one.size(); ++part)
            observe_table(fields[part], layout.parts[part], one[part]);
    }
}

/// How much of the range that `count` gives a field's numbers use, from 0 to 1; nothing if one lies outside it.
std::optional<double> share_of_range(const Shape& shape, std::span<const Tables> inputs, Slot field, Slot count) {
    const Cell base = shape.field(field).base();
    double used = 0;
    double range = 0;
    for (const Tables& tables : inputs) {
        for (const Tables::Case& one : tables.cases) {
            const Cell size = one[count.part][0][count.column];
            Cell highest = 0;
            for (const Tables::Row& row : one[field.part]) {
                for (std::size_t column = 0; column < row.size(); ++column) {
                    if (shape.field_index({field.part, column}) != field.column) continue;
                    if (row[column] < base || row[column] - base >= size || size >= first_word) return std::nullopt;
                    highest = std::max(highest, row[column] - base + 1);
                }
            }
            used += static_cast<double>(highest);
            range += highest > 0 ? static_cast<double>(size) : 0;
        }
    }
    return range > 0 ? used / range : 0;
}

bool field_admits(const Field& seen, const Field& field) {
    if ((field.characters & ~seen.characters).any()) return false;
    if (field.has_integers() &&
        (field.least < std::min<Cell>(seen.least, 1) || field.most > std::max<Cell>(seen.most, -1)))
        return false;
    const auto lost = [&](bool Field::*trait) { return seen.well_seen() && seen.*trait && !(field.*trait); };
    return !lost(&Field::ascending) && !lost(&Field::distinct) && !lost(&Field::permutation) &&
           !lost(&Field::below_next) && !lost(&Field::above_next) && !lost(&Field::unlike_next) &&
           !lost(&Field::unique_with_next);
}

bool has_empty_line(std::string_view text) {
    return text.starts_with('\n') || text.find("\n\n") != std::string_view::npos;
}

}  // namespace

Shape::Shape(Layout layout, std::span<const Tables> inputs)
    : layout_(std::move(layout)), fields_(blank_fields(layout_)) {
    for (const Tables& tables : inputs) observe_input(fields_, layout_, tables);
    for (std::size_t index = 0; index < layout_.parts.size(); ++index) {
        for (const Extent& extent : {part(index).rows, part(index).width}) {
            if (extent.kind == Extent::Kind::Counted) fields_[extent.count.part][extent.count.column].is_count = true;
        }
        Field& field = fields_[index][0];
        for (Cell character = 0; character < 256; ++character) {
            if (field.characters[static_cast<std::size_t>(character)]) field.alphabet.push_back(character);
        }
        std::ranges::sort(field.alphabet, {}, [](Cell cell) { return plainness(static_cast<unsigned char>(cell)); });
    }
    find_indexes(inputs);
    has_only_words_ =
        std::ranges::any_of(layout_.parts, &Part::characters) &&
        std::ranges::none_of(inputs, [&](const Tables& input) { return has_empty_line(write_tables(layout_, input)); });
}

void Shape::find_indexes(std::span<const Tables> inputs) {
    std::vector<Slot> numbers;
    for (std::size_t index = 0; index < layout_.parts.size(); ++index) {
        const Part& table = part(index);
        std::size_t indexes = 0;
        for (std::size_t column = 0; column < fields_[index].size(); ++column) {
            Field& field = fields_[index][column];
            if (!field.has_integers() || field.least < 0) continue;
            // An array's own values are data, unless there is one for each item but the first, as in a list of parents.
            const bool data = table.width.kind == Extent::Kind::Counted && table.width.amount == 0;
            double best = table.is_header() ? 0 : 0.4;
            for (const Slot count : numbers) {
                if (field.is_count || indexes == 2 || (data && table.width.count == count)) continue;
                if (table.is_header() && !this->field(count).is_count) continue;
                double share = share_of_range(*this, inputs, {index, column}, count).value_or(0);
                if (table.rows.counted_by(count) && table.rows.amount == 0) share /= 2;
                if (share <= best) continue;
                best = share;
                field.index_of = count;
            }
            if (field.index_of) ++indexes;
            if (table.is_header()) numbers.push_back({index, column});
        }
        // The two ends of an edge share their numbering, even if only one of them was ever 0.
        if (const auto column = edge_column(index)) {
            Field* ends = &fields_[index][*column];
            ends[0].least = ends[1].least = std::min(ends[0].least, ends[1].least);
            ends[0].most = ends[1].most = std::max(ends[0].most, ends[1].most);
        }
    }
}

bool Shape::is_indexed(Slot count) const {
    return std::ranges::any_of(fields_, [&](const std::vector<Field>& fields) {
        return std::ranges::any_of(fields, [&](const Field& field) { return field.index_of == count; });
    });
}

std::optional<std::size_t> Shape::edge_column(std::size_t index) const {
    if (part(index).single_row() || part(index).width.kind != Extent::Kind::Fixed) return std::nullopt;
    const std::vector<Field>& columns = fields_[index];
    for (std::size_t i = 0; i + 1 < columns.size(); ++i) {
        if (columns[i].index_of && columns[i].index_of == columns[i + 1].index_of) return i;
    }
    return std::nullopt;
}

bool Shape::empties_a_word(std::string_view text) const {
    return has_only_words_ && has_empty_line(text);
}

bool Shape::admits(const Tables& tables) const {
    Fields found = blank_fields(layout_);
    observe_input(found, layout_, tables);
    for (std::size_t index = 0; index < found.size(); ++index) {
        for (std::size_t column = 0; column < found[index].size(); ++column) {
            const Field& seen = fields_[index][column];
            if (!field_admits(seen, found[index][column])) return false;
            const bool by_chance = part(index).is_header() && seen.cells < 3;
            if (seen.index_of && !by_chance && !share_of_range(*this, {&tables, 1}, {index, column}, *seen.index_of)) {
                return false;
            }
        }
    }
    return true;
}

int plainness(unsigned char character) {
    if (const std::size_t blank = std::string_view(".0_").find(static_cast<char>(character)); blank < 3) {
        return static_cast<int>(blank);
    }
    if (character >= 'a' && character <= 'z') return 256 + character;
    if (character >= 'A' && character <= 'Z') return 512 + character;
    return (character >= '1' && character <= '9' ? 768 : 1024) + character;
}

bool simpler_input(std::string_view left, std::string_view right) {
    if (left.size() != right.size()) return left.size() < right.size();
    const auto more_blanks = std::ranges::count(left, '.') - std::ranges::count(right, '.');
    if (more_blanks != 0) return more_blanks > 0;
    const auto [a, b] = std::ranges::mismatch(left, right);
    return a != left.end() && plainness(static_cast<unsigned char>(*a)) < plainness(static_cast<unsigned char>(*b));
}

}  // namespace grader::explaining
