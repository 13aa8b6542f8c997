#include "grader/explain/shrinker.hpp"

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/explain/escape.hpp"
#include "grader/explain/mutator.hpp"

namespace grader::explaining {
namespace {

constexpr std::size_t drop_patience = 32;
constexpr std::size_t most_cases_worked_on = 16;
constexpr int most_settling_rounds = 4;

/// Small windows first: they are cheap to run, and one that fails saves all the halving down to it.
void crop_to_a_window(Descent& descent) {
    std::size_t longest = descent.tables().cases.size();
    for (const Axis& axis : axes_of(descent.shape(), descent.tables(), 0, false)) {
        longest = std::max(longest, length_of(descent.tables(), axis));
    }
    std::vector<std::size_t> lengths;
    for (std::size_t length = 2; length * 2 <= longest; length += length < 16 ? (length + 1) / 2 : length) {
        lengths.insert(lengths.end(), length < 16 ? 3 : 2, length);
    }
    descent.attempt(lengths.size(), [&](Tables& tables, std::size_t index) {
        Random random(descent.options().seed, index);
        const bool first = index == 0 || lengths[index] != lengths[index - 1];
        return Mutator(descent.shape(), random, descent.options().validated).crop(tables, lengths[index], first);
    });
}

void drop_along(Descent& descent, const Axis& axis) {
    const Shape& shape = descent.shape();
    const std::vector<Renumbering> ways = renumberings_for(shape, axis);
    const auto length = [&] { return length_of(descent.tables(), axis); };
    const auto drop = [&](Tables& tables, std::size_t begin, std::size_t end, std::size_t way) {
        const std::vector<std::size_t> picks = indexes_without(length(), begin, end);
        return (descent.options().validated || !picks.empty()) && select_items(shape, tables, axis, picks, ways[way]);
    };
    descent.attempt(1, [&](Tables& tables, std::size_t) { return drop_unnamed_items(shape, tables, axis); });
    descent.sweep(length, ways.size(), drop_patience, drop);
    // Some items go only in pairs, such as brackets, or where the parity of a length matters.
    while (length() > 2 && length() <= 16 && descent.attempt(length() - 1, [&](Tables& tables, std::size_t begin) {
        return drop(tables, begin, begin + 2, 0);
    })) {
    }
}

void drop_from_case(Descent& descent, std::size_t case_index) {
    const Shape& shape = descent.shape();
    std::vector<Axis> axes = axes_of(shape, descent.tables(), case_index, descent.options().validated);
    std::stable_partition(axes.begin(), axes.end(),
                          [&](const Axis& axis) { return renumberings_for(shape, axis).size() == 1; });
    const auto contract = [&] {
        for (std::size_t part = 0; part < shape.layout().parts.size(); ++part) {
            if (!shape.edge_column(part)) continue;
            descent.sweep([&] { return descent.tables().cases[case_index][part].size(); }, 1, drop_patience / 2,
                          [&](Tables& tables, std::size_t begin, std::size_t end, std::size_t) {
                              return contract_edges(shape, tables.cases[case_index], part, begin, end);
                          });
        }
    };
    contract();
    for (const Axis& axis : axes) drop_along(descent, axis);
}

void drop_items_everywhere(Descent& descent) {
    // Another round is worth its price while the input is small or still shrinking fast.
    std::size_t before = 0;
    do {
        before = descent.text().size();
        if (descent.tables().cases.size() > 1) drop_along(descent, Axis());
        for (std::size_t i = 0; i < std::min(descent.tables().cases.size(), most_cases_worked_on); ++i) {
            drop_from_case(descent, i);
        }
    } while (descent.text().size() < before - before / 20);
}

/// A lower value can leave another with no part to play.
void simplify_until_settled(Descent& descent) {
    for (int round = 0; round < most_settling_rounds; ++round) {
        const std::string before = descent.text();
        simplify_values(descent);
        if (descent.text() == before) return;
    }
}

void descend(Descent& descent) {
    descent.learn_shape();
    crop_to_a_window(descent);
    Escape escape(descent);
    while (true) {
        drop_items_everywhere(descent);
        const std::string before = descent.text();
        const std::size_t size_before = before.size();
        if (descent.options().validated) cut_text_blindly(descent);
        simplify_values(descent);
        if (descent.text() != before) drop_items_everywhere(descent);
        if (descent.text().size() < size_before - size_before / 10) continue;
        simplify_until_settled(descent);
        if (!escape.run()) break;
    }
}

}  // namespace

Shrunk shrink(std::string failing, Prober& prober, const ShrinkOptions& options) {
    Descent descent(std::move(failing), prober, options);
    while (true) {
        try {
            descend(descent);
            return {descent.text(), true};
        } catch (const Interrupted&) {
            return {descent.text(), false};
        } catch (const ShapeLost&) {
            continue;
        }
    }
}

}  // namespace grader::explaining
