#include "grader/explain/search/corpus.hpp"

#include <algorithm>

#include "grader/explain/input/mutator.hpp"

namespace grader::explaining {
namespace {

constexpr std::size_t most_parents = 2000;
constexpr std::size_t most_parent_bytes = std::size_t{4} << 20;

std::vector<Tables> tables_of(const Layout& layout, std::span<const TestInput> inputs) {
    std::vector<Tables> all;
    for (const TestInput& candidate : inputs) {
        if (auto tables = read_tables(layout, Outline(candidate.input))) all.push_back(std::move(*tables));
    }
    return all;
}

}  // namespace

Corpus::Corpus(const Layout& layout, std::span<const TestInput> seeds, bool validated)
    : shape_(layout, tables_of(layout, seeds)), validated_(validated) {
    for (const TestInput& seed : seeds) add(seed);
}

void Corpus::add(const TestInput& candidate) {
    if (parents_.size() == most_parents || bytes_ > most_parent_bytes) return;
    auto tables = read_tables(shape_.layout(), Outline(candidate.input));
    if (!tables) return;
    const std::size_t bytes = candidate.input.size();
    bytes_ += bytes;
    parents_.insert(std::ranges::upper_bound(parents_, bytes, {}, &Parent::bytes),
                    {std::move(*tables), bytes, candidate.test, candidate.origin});
}

std::optional<TestInput> Corpus::mutant(Random& random) const {
    if (parents_.empty()) return std::nullopt;
    const Parent& parent = parents_[random.one_in(2) ? random.low(parents_.size()) : random.below(parents_.size())];
    Tables tables = parent.tables;
    if (!Mutator(shape_, random, validated_).mutate(tables) || (!validated_ && !shape_.admits(tables)))
        return std::nullopt;
    std::string text = write_tables(shape_.layout(), tables);
    if (shape_.empties_a_word(text)) return std::nullopt;
    return TestInput{std::move(text), parent.test, parent.origin, true};
}

}  // namespace grader::explaining
