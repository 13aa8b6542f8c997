#include "grader/explain/shrink/shrinker.hpp"

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/explain/input/mutator.hpp"
#include "grader/explain/shrink/random_search.hpp"

namespace grader::explaining {
namespace {

constexpr std::size_t max_drop_misses = 32;
constexpr std::size_t most_cases_worked_on = 16;
constexpr int most_settling_rounds = 4;

/// Small windows first: they are cheap to run, and one that fails saves many rounds of halving.
void crop_to_a_window(ShrinkState& state) {
    std::size_t longest = state.tables().cases.size();
    for (const Axis& axis : axes_of(state.shape(), state.tables(), 0, false)) {
        longest = std::max(longest, length_of(state.tables(), axis));
    }
    std::vector<std::size_t> lengths;
    for (std::size_t length = 2; length * 2 <= longest; length += length < 16 ? (length + 1) / 2 : length) {
        lengths.insert(lengths.end(), length < 16 ? 3 : 2, length);
    }
    state.attempt(lengths.size(), [&](Tables& tables, std::size_t index) {
        Random random(state.options().seed, index);
        const bool first = index == 0 || lengths[index] != lengths[index - 1];
        return Mutator(state.shape(), random, state.options().validated).crop(tables, lengths[index], first);
    });
}

void drop_along(ShrinkState& state, const Axis& axis) {
    const Shape& shape = state.shape();
    const std::vector<Renumbering> ways = renumberings_for(shape, axis);
    const auto length = [&] { return length_of(state.tables(), axis); };
    const auto drop = [&](Tables& tables, std::size_t begin, std::size_t end, std::size_t way) {
        const std::vector<std::size_t> picks = indexes_without(length(), begin, end);
        return (state.options().validated || !picks.empty()) && select_items(shape, tables, axis, picks, ways[way]);
    };
    state.attempt(1, [&](Tables& tables, std::size_t) { return drop_unnamed_items(shape, tables, axis); });
    state.edit_ranges(length, ways.size(), max_drop_misses, drop);
    // Some items go only in pairs, such as brackets, or where the parity of a length matters.
    while (length() > 2 && length() <= 16 && state.attempt(length() - 1, [&](Tables& tables, std::size_t begin) {
        return drop(tables, begin, begin + 2, 0);
    })) {
    }
}

void drop_from_case(ShrinkState& state, std::size_t case_index) {
    const Shape& shape = state.shape();
    std::vector<Axis> axes = axes_of(shape, state.tables(), case_index, state.options().validated);
    std::stable_partition(axes.begin(), axes.end(),
                          [&](const Axis& axis) { return renumberings_for(shape, axis).size() == 1; });
    const auto contract = [&] {
        for (std::size_t part = 0; part < shape.layout().parts.size(); ++part) {
            if (!shape.edge_column(part)) continue;
            state.edit_ranges([&] { return state.tables().cases[case_index][part].size(); }, 1, max_drop_misses / 2,
                              [&](Tables& tables, std::size_t begin, std::size_t end, std::size_t) {
                                  return contract_edges(shape, tables.cases[case_index], part, begin, end);
                              });
        }
    };
    contract();
    for (const Axis& axis : axes) drop_along(state, axis);
}

void drop_items_everywhere(ShrinkState& state) {
    // Repeats while a round removes more than a twentieth.
    std::size_t before = 0;
    do {
        before = state.text().size();
        if (state.tables().cases.size() > 1) drop_along(state, Axis());
        for (std::size_t i = 0; i < std::min(state.tables().cases.size(), most_cases_worked_on); ++i) {
            drop_from_case(state, i);
        }
    } while (state.text().size() < before - before / 20);
}

/// Repeats, since lowering one value can make another irrelevant.
void simplify_until_settled(ShrinkState& state) {
    for (int round = 0; round < most_settling_rounds; ++round) {
        const std::string before = state.text();
        simplify_values(state);
        if (state.text() == before) return;
    }
}

void run_passes(ShrinkState& state) {
    state.learn_shape();
    crop_to_a_window(state);
    RandomSearch random_search(state);
    while (true) {
        drop_items_everywhere(state);
        const std::string before = state.text();
        const std::size_t size_before = before.size();
        if (state.options().validated) cut_raw_text(state);
        simplify_values(state);
        if (state.text() != before) drop_items_everywhere(state);
        if (state.text().size() < size_before - size_before / 10) continue;
        simplify_until_settled(state);
        if (!random_search.run()) break;
    }
}

}  // namespace

Shrunk shrink(std::string failing, CachedOracle& oracle, const ShrinkOptions& options) {
    ShrinkState state(std::move(failing), oracle, options);
    while (true) {
        try {
            run_passes(state);
            return {state.text(), true};
        } catch (const Interrupted&) {
            return {state.text(), false};
        } catch (const ShapeLost&) {
            continue;
        }
    }
}

}  // namespace grader::explaining
