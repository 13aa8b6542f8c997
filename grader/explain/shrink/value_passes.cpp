#include <algorithm>
#include <cctype>
#include <map>

#include "grader/explain/shrink/state.hpp"

// Makes the values of an input plainer, leaving its sizes alone.
namespace grader::explaining {
namespace {

constexpr std::size_t fill_patience = 24;
constexpr std::size_t most_cells_lowered_singly = 40;
constexpr std::size_t most_cells_bisected = 4;
constexpr std::size_t most_cases_simplified = 8;

/// Ascending numbers of a smaller magnitude. The first few come one by one, since a failure may need a remainder.
std::vector<Cell> lower_numbers(Cell value, Cell least, Cell run) {
    std::vector<Cell> numbers;
    const Cell magnitude = std::abs(value);
    for (Cell number = least; number < std::min(magnitude + (value < 0 ? 1 : 0), least + run); ++number) {
        numbers.push_back(number);
        if (value < 0 && number > 0 && number < magnitude) numbers.push_back(-number);
    }
    for (Cell power = 10; power<magnitude; power = power> first_word / 10 ? magnitude : power * 10) {
        numbers.push_back(value < 0 ? -power : power);
    }
    return numbers;
}

std::vector<std::string> plainer_words(const std::string& word, std::vector<std::string> others, bool beyond_seen) {
    std::ranges::sort(others, simpler_input);
    others.resize(std::min<std::size_t>(others.size(), 3));
    if (!beyond_seen) return others;
    for (std::size_t size = word.size() / 2; size > 0; size /= 2) {
        for (std::size_t begin = 0; begin < std::min(word.size(), 8 * size); begin += size) {
            others.push_back(std::string(word).erase(begin, size));
        }
    }
    for (std::size_t i = 0; i < std::min<std::size_t>(word.size(), 12); ++i) {
        const auto character = static_cast<unsigned char>(word[i]);
        if (std::isalnum(character) == 0) continue;
        others.push_back(word);
        others.back()[i] = std::isdigit(character) != 0 ? '0' : std::isupper(character) != 0 ? 'A' : 'a';
    }
    return others;
}

class FieldSimplifier {
public:
    FieldSimplifier(ShrinkState& state, std::size_t case_index, Slot slot)
        : state_(state), case_index_(case_index), slot_(slot), field_(state.shape().field(slot)) {}

    void run() {
        const std::size_t size = values().size();
        if (size == 0) return;
        if (!field_.alphabet.empty()) {
            fill_ranges(field_.alphabet[0]);
            lower_characters();
            return;
        }
        if (size > 1 && field_.has_integers()) {
            lower_together();
            fill_ranges(plainest_number());
        }
        for (std::size_t i = 0; size <= most_cells_lowered_singly && i < size; ++i) {
            if (values()[i] >= first_word) {
                lower_word(i);
            } else {
                lower_number(i, size);
            }
        }
    }

private:
    std::vector<Cell*> cells(Tables& tables) const {
        return cells_of(state_.shape(), tables.cases[case_index_], slot_);
    }

    [[nodiscard]] std::vector<Cell> values() const {
        Tables::Case one = state_.tables().cases[case_index_];
        std::vector<Cell> found;
        for (const Cell* cell : cells_of(state_.shape(), one, slot_)) found.push_back(*cell);
        return found;
    }

    [[nodiscard]] Cell plainest_number() const { return field_.least <= 0 ? 0 : 1; }

    std::optional<std::size_t> attempt_values(std::size_t index, const std::vector<Cell>& options) {
        return state_.attempt(options.size(), [&](Tables& tables, std::size_t option) {
            *cells(tables)[index] = options[option];
            return true;
        });
    }

    /// Sweeps over the cells that are not yet `plain`.
    void fill_ranges(Cell plain) {
        const std::vector<Cell> before = values();
        std::vector<std::size_t> others = indexes_without(before.size(), 0, 0);
        std::erase_if(others, [&](std::size_t i) { return before[i] == plain || before[i] >= first_word; });
        state_.edit_ranges([&] { return others.size(); }, 1, others.size() > 200 ? fill_patience : others.size(),
                           [&](Tables& tables, std::size_t begin, std::size_t end, std::size_t) {
                               const std::vector<Cell*> all = cells(tables);
                               for (std::size_t i = begin; i < end; ++i) *all[others[i]] = plain;
                               return true;
                           });
    }

    /// Turns "xqx" into "aba".
    void relabel_by_first_use() {
        state_.attempt(1, [&](Tables& tables, std::size_t) {
            std::map<Cell, std::size_t> ranks;
            for (Cell* cell : cells(tables)) {
                const std::size_t rank = ranks.try_emplace(*cell, ranks.size()).first->second;
                if (rank >= field_.alphabet.size()) return false;
                *cell = field_.alphabet[rank];
            }
            return true;
        });
    }

    void lower_characters() {
        const std::vector<Cell>& alphabet = field_.alphabet;
        std::vector<Cell> now = values();
        if (std::ssize(now) - std::ranges::count(now, alphabet[0]) > Cell{most_cells_lowered_singly}) return;
        const auto plainer_than = [&](Cell character) {
            const auto rank = std::min<std::ptrdiff_t>(std::ranges::find(alphabet, character) - alphabet.begin(), 4);
            return std::vector<Cell>(alphabet.begin(), alphabet.begin() + rank);
        };
        relabel_by_first_use();
        for (const Cell character : alphabet) {
            if (std::ranges::count(now, character) < 2) continue;
            const std::vector<Cell> options = plainer_than(character);
            state_.attempt(options.size(), [&](Tables& tables, std::size_t option) {
                for (Cell* cell : cells(tables)) *cell = *cell == character ? options[option] : *cell;
                return true;
            });
        }
        now = values();
        for (std::size_t i = 0; i < now.size(); ++i) attempt_values(i, plainer_than(now[i]));
    }

    /// Ranks keep the order, and division the proportions.
    void lower_together() {
        const auto lower = [&](Tables& tables, std::size_t way) {
            const std::vector<Cell*> all = cells(tables);
            if (way == 0) replace_by_ranks(all, plainest_number());
            const Cell divisor = way == 1 ? 1000 : way == 2 ? 10 : 2;
            for (Cell* cell : all) {
                if (way == 0 || *cell >= first_word || *cell == 0) continue;
                *cell = std::abs(*cell) >= divisor ? *cell / divisor : *cell > 0 ? 1 : -1;
            }
            return true;
        };
        while (!field_.index_of && state_.attempt(4, lower)) {
        }
    }

    void lower_number(std::size_t index, std::size_t size) {
        const Cell least = state_.options().validated ? 0 : plainest_number();
        attempt_values(index, lower_numbers(values()[index], least, size == 1 ? 14 : 5));
        Cell failing = values()[index];
        if (size > most_cells_bisected || failing >= first_word) return;
        // Two leading digits are as near the boundary as a reader needs.
        Cell unit = 1;
        while (std::abs(failing) / unit >= 100 && std::abs(failing) > 100'000) unit *= 10;
        for (Cell passing = 0; std::abs(failing - passing) > unit;) {
            const Cell middle = (passing + (failing - passing) / 2) / unit * unit;
            if (middle == passing) break;
            (attempt_values(index, {middle}) ? failing : passing) = middle;
        }
    }

    void lower_word(std::size_t index) {
        const bool lone_words = state_.shape().part(slot_.part).is_header();
        while (values()[index] >= first_word) {
            const auto word_of = [&](Cell cell) {
                return state_.tables().words[static_cast<std::size_t>(cell - first_word)];
            };
            std::vector<std::string> others;
            for (const Cell cell : values()) {
                if (cell >= first_word && state_.options().validated) others.push_back(word_of(cell));
            }
            const std::vector<std::string> options =
                plainer_words(word_of(values()[index]), others, state_.options().validated || lone_words);
            const auto replace = [&](Tables& tables, std::size_t option) {
                *cells(tables)[index] = first_word + std::ssize(tables.words);
                tables.words.push_back(options[option]);
                return true;
            };
            if (!state_.attempt(options.size(), replace)) return;
        }
    }

    ShrinkState& state_;
    std::size_t case_index_;
    Slot slot_;
    const Field& field_;
};

}  // namespace

void simplify_values(ShrinkState& state) {
    const Shape& shape = state.shape();
    for (std::size_t index = 0; index < std::min(state.tables().cases.size(), most_cases_simplified); ++index) {
        for (std::size_t part = 0; part < shape.layout().parts.size(); ++part) {
            for (std::size_t column = 0; column < shape.fields(part).size(); ++column) {
                if (!shape.fields(part)[column].is_count) FieldSimplifier(state, index, {part, column}).run();
            }
        }
    }
}

}  // namespace grader::explaining
