#include "grader/explain/breeder.hpp"

#include <algorithm>

#include "grader/explain/mutator.hpp"

namespace grader::explaining {
namespace {

constexpr std::size_t most_parents = 2000;
constexpr std::size_t most_parent_bytes = std::size_t{4} << 20;

std::vector<Tables> tables_of(const Layout& layout, std::span<const Specimen> specimens) {
    std::vector<Tables> all;
    for (const Specimen& specimen : specimens) {
        if (auto tables = read_tables(layout, Outline(specimen.input))) all.push_back(std::move(*tables));
    }
    return all;
}

}  // namespace

Breeder::Breeder(const Layout& layout, std::span<const Specimen> founders, bool validated)
    : shape_(layout, tables_of(layout, founders)), validated_(validated) {
    for (const Specimen& founder : founders) adopt(founder);
}

void Breeder::adopt(const Specimen& specimen) {
    if (parents_.size() == most_parents || bytes_ > most_parent_bytes) return;
    auto tables = read_tables(shape_.layout(), Outline(specimen.input));
    if (!tables) return;
    const std::size_t bytes = specimen.input.size();
    bytes_ += bytes;
    parents_.insert(std::ranges::upper_bound(parents_, bytes, {}, &Parent::bytes),
                    {std::move(*tables), bytes, specimen.test, specimen.origin});
}

std::optional<Specimen> Breeder::mutant(Random& random) const {
    if (parents_.empty()) return std::nullopt;
    const Parent& parent = parents_[random.one_in(2) ? random.low(parents_.size()) : random.below(parents_.size())];
    Tables tables = parent.tables;
    if (!Mutator(shape_, random, validated_).mutate(tables) || (!validated_ && !shape_.admits(tables)))
        return std::nullopt;
    return Specimen{write_tables(shape_.layout(), tables), parent.test, parent.origin, true};
}

}  // namespace grader::explaining
