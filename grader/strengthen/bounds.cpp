#include "grader/strengthen/bounds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/explain/deadline.hpp"
#include "grader/explain/input/mutator.hpp"
#include "grader/explain/input/resizing.hpp"
#include "grader/explain/shrink/state.hpp"
#include "grader/explain/tester.hpp"

namespace grader::strengthening {
namespace {

using namespace explaining;

constexpr std::uint64_t most_bytes_read = 64 * MiB;
constexpr std::size_t most_input_bytes = 8 * MiB;
constexpr Cell most_items = 1'000'001;
constexpr Cell most_value = first_word / 2 - 1;

/// The last number from `start` towards `limit` that passes, given that `start` does; nothing if `limit` itself passes.
std::optional<Cell> last_that_passes(Cell start, Cell limit, const std::function<bool(Cell)>& passes) {
    const Cell direction = limit > start ? 1 : -1;
    Cell step = 1;
    for (; start != limit; step *= 2) {
        step = std::min(step, std::abs(limit - start));
        if (!passes(start + direction * step)) break;
        start += direction * step;
    }
    if (start == limit) return std::nullopt;
    for (Cell gap = step; gap > 1;) {
        const Cell half = gap / 2;
        const bool passed = passes(start + direction * half);
        start += passed ? direction * half : 0;
        gap = passed ? gap - half : half;
    }
    return start;
}

/// The least that a statement is likely to allow, given a test with this much.
Cell likely_bound(Cell seen) {
    const auto* bound = std::ranges::lower_bound(usual_bounds, seen);
    return bound == usual_bounds.end() ? seen : *bound;
}

std::string guessed_reason(const std::string& name, Cell bound, Cell seen) {
    return fmt::format("{} is guessed to go as far as {}, since a test has {}: check that against the statement", name,
                       bound, seen);
}

/// For a problem whose every input is one line of text, of any length.
std::vector<BoundaryInput> longer_lines(const Harness& harness) {
    std::string characters;
    std::set<Cell> lengths;
    for (const std::string& example : harness.examples()) {
        const std::string_view line = trim(example);
        if (has_text(line, "\n") || is_beyond_ascii(line)) return {};
        lengths.insert(std::ssize(line));
        characters += line;
    }
    if (lengths.size() < 3 || std::ranges::none_of(characters, is_letter)) return {};
    const Cell seen = *lengths.rbegin();
    std::vector<BoundaryInput> found;
    for (std::uint64_t attempt = 0; attempt < 24 && likely_bound(seen) > seen && seen <= 1000; ++attempt) {
        Random random(0, attempt);
        std::string line;
        while (std::ssize(line) < likely_bound(seen)) {
            const char next = random.pick(characters);
            const bool at_edge = line.empty() || line.back() == ' ' || std::ssize(line) + 1 == likely_bound(seen);
            if (next != ' ' || !at_edge) line += next;
        }
        found.push_back(
            {line + "\n", attempt > 0 ? "" : guessed_reason("the line's length", likely_bound(seen), seen)});
    }
    return found;
}

class BoundSearch {
public:
    BoundSearch(Pool& pool, const Harness& harness, const std::stop_token& stop)
        : harness_(harness), tester_(pool, harness, harness.limits), stop_(stop) {}

    std::vector<BoundaryInput> run(bool with_largest) {
        if (!harness_.has_validator() || !read_tests()) return {};
        Tables largest = base_;
        for (const Axis& axis : axes_of(*shape_, base_, 0, false)) {
            if (axis.kind == Axis::Kind::Row) continue;
            try_axis(axis);
            // With several cases, each at its largest, the whole is seldom what the statement means.
            if (axis.kind == Axis::Kind::Cases || !with_largest) continue;
            if (const auto most = greatest_length(largest, axis, static_cast<Cell>(length_of(largest, axis))))
                largest = resized(largest, axis, *most).value_or(largest);
        }
        const bool lacks_size = std::exchange(lacks_greatest_, false);
        for (std::size_t part = 0; part < shape_->layout().parts.size(); ++part) {
            for (std::size_t column = 0; column < shape_->fields(part).size(); ++column)
                try_field({part, column}, largest);
        }
        if (with_largest && (lacks_size || lacks_greatest_)) add_largest(largest);
        return std::move(found_);
    }

    /// In place of run(), without a validator. Sizes are left alone, since solutions size their arrays by them.
    std::vector<BoundaryInput> guess() {
        found_ = longer_lines(harness_);
        if (!found_.empty() || !read_tests()) return std::move(found_);
        for (std::size_t part = 0; part < shape_->layout().parts.size(); ++part) {
            for (std::size_t column = 0; column < shape_->fields(part).size(); ++column) guess_field({part, column});
        }
        return std::move(found_);
    }

private:
    /// False if the tests cannot all be read in one layout: then what they reach is not known.
    bool read_tests() {
        const std::vector<std::uint64_t>& sizes = harness_.input_sizes;
        if (harness_.problem().binary_data || std::reduce(sizes.begin(), sizes.end()) > most_bytes_read) return false;
        const std::vector<std::string> examples = harness_.examples();
        const auto small = std::ranges::count_if(sizes, [](std::uint64_t size) { return size <= 2 * KiB; });
        const std::string typical = harness_.stored_input(harness_.by_size[static_cast<std::size_t>(small) / 2]);
        CachedOracle oracle(
            [&](const std::string& input, std::size_t, const std::stop_token&) {
                return is_valid(input) ? Finding::Passes : Finding::Unusable;
            },
            1, stop_);
        const ShrinkOptions options{.validated = harness_.has_validator(), .examples = examples};
        ShrinkState state(typical, oracle, options);
        state.learn_shape();
        for (std::size_t test = 0; test < sizes.size(); ++test) {
            auto tables = read_tables(state.shape().layout(), Outline(harness_.stored_input(test)));
            if (!tables) return false;
            tests_.push_back(std::move(*tables));
        }
        shape_.emplace(state.shape().layout(), tests_);
        base_ = state.tables();
        spans_ = Outline(typical).locate(shape_->layout()).value_or(spans_);
        return !spans_.empty() && is_valid(base_);
    }

    /// By the rules of the last test, which are the widest where groups differ.
    bool is_valid(const std::string& input) {
        return !tester_.validation_error(harness_.input_sizes.size() - 1, input, stop_);
    }
    bool is_valid(const std::optional<Tables>& tables) { return tables && is_valid(text_of(*tables)); }
    [[nodiscard]] std::string text_of(const Tables& tables) const { return write_tables(shape_->layout(), tables); }

    [[nodiscard]] std::optional<Tables> resized(Tables tables, const Axis& axis, Cell length) const {
        const std::size_t present = length_of(tables, axis);
        if (present == 0 || length < 0) return std::nullopt;
        std::vector<std::size_t> picks(static_cast<std::size_t>(length));
        for (std::size_t i = 0; i < picks.size(); ++i) picks[i] = i % present;
        const Renumbering renumbering =
            picks.size() < present ? renumberings_for(*shape_, axis).front() : Renumbering::None;
        return select_items(*shape_, tables, axis, picks, renumbering) ? std::optional(std::move(tables))
                                                                       : std::nullopt;
    }

    /// Nothing if the validator sets no bound within the size that a test may have.
    std::optional<Cell> greatest_length(const Tables& tables, const Axis& axis, Cell valid) {
        const std::size_t bytes_an_item = text_of(tables).size() / std::max<std::size_t>(length_of(tables, axis), 1);
        const auto limit =
            std::min(most_items, static_cast<Cell>(most_input_bytes / std::max<std::size_t>(bytes_an_item, 1)));
        const auto fits = [&](Cell length) { return is_valid(resized(tables, axis, length)); };
        return valid < limit ? last_that_passes(valid, limit, fits) : std::nullopt;
    }

    [[nodiscard]] std::string name_of(Slot slot) const {
        const std::size_t line = spans_[slot.part].first + 1;
        if (shape_->part(slot.part).is_header()) return fmt::format("number {} of line {}", slot.column + 1, line);
        const std::string where = fmt::format("the list that starts on line {}", line);
        return shape_->fields(slot.part).size() == 1
                   ? "a value in " + where
                   : fmt::format("a value in column {} of {}", slot.column + 1, where);
    }

    void add(const Tables& tables, const std::string& name, Cell bound, Cell seen) {
        lacks_greatest_ = lacks_greatest_ || bound > seen;
        found_.push_back({text_of(tables), fmt::format("{} may be as {} as {}, but no test goes past {}", name,
                                                       bound > seen ? "great" : "small", bound, seen)});
    }

    void try_axis(const Axis& axis) {
        Cell least = first_word;
        Cell most = 0;
        for (const Tables& test : tests_) {
            for (std::size_t one = 0; one < test.cases.size(); ++one) {
                const auto length = static_cast<Cell>(length_of(test, {axis.kind, one, axis.slot}));
                least = std::min(least, length);
                most = std::max(most, length);
            }
        }
        const std::string name = axis.kind == Axis::Kind::Cases ? "the number of cases"
                                 : axis.kind == Axis::Kind::Count
                                     ? name_of(axis.slot)
                                     : fmt::format("the {} of the part that starts on line {}",
                                                   axis.kind == Axis::Kind::Rows ? "number of lines" : "width",
                                                   spans_[axis.slot.part].first + 1);
        const auto fits = [&](Cell length) { return is_valid(resized(base_, axis, length)); };
        if (const auto bound = fits(most + 1) ? greatest_length(base_, axis, most + 1) : std::nullopt)
            add(*resized(base_, axis, *bound), name, *bound, most);
        // A validator that takes an empty list or line has mostly just overlooked it, unless a count says 0.
        const Cell floor = axis.kind == Axis::Kind::Count ? 0 : 1;
        if (least <= floor || !fits(least - 1)) return;
        const Cell bound = last_that_passes(least - 1, floor, fits).value_or(floor);
        add(*resized(base_, axis, bound), name, bound, least);
    }

    /// With `all` false, only its last cell.
    [[nodiscard]] Tables filled(Tables tables, Slot slot, Cell value, bool all) const {
        for (Tables::Case& one : tables.cases) {
            const std::vector<Cell*> cells = cells_of(*shape_, one, slot);
            for (std::size_t i = all || cells.empty() ? 0 : cells.size() - 1; i < cells.size(); ++i) *cells[i] = value;
        }
        return tables;
    }

    /// Also sets the field in `largest` to its greatest, if that stays valid.
    void try_field(Slot slot, Tables& largest) {
        const Field& field = shape_->field(slot);
        if (!field.has_integers() || field.is_count || shape_->part(slot.part).characters ||
            cells_of(*shape_, base_.cases[0], slot).empty())
            return;
        const auto fits = [&](Cell value) { return is_valid(filled(base_, slot, value, false)); };
        Cell greatest = field.most;
        for (const auto& [seen, direction] : {std::pair{field.least, -1}, std::pair{field.most, 1}}) {
            const auto bound = fits(seen + direction) ? last_that_passes(seen + direction, direction * most_value, fits)
                                                      : std::nullopt;
            if (!bound) continue;
            const Tables everywhere = filled(base_, slot, *bound, true);
            add(is_valid(everywhere) ? everywhere : filled(base_, slot, *bound, false), name_of(slot), *bound, seen);
            greatest = std::max(greatest, *bound);
        }
        if (Tables changed = filled(largest, slot, greatest, true); !field.index_of && is_valid(changed))
            largest = std::move(changed);
    }

    /// Whether the orders and differences that all the tests have hold in this input too.
    [[nodiscard]] bool keeps_relations(const Tables& tables, std::size_t part) const {
        std::vector<Tables> all = tests_;
        all.push_back(tables);
        const auto relations = [](const Field& field) {
            return std::tuple(field.ascending, field.distinct, field.permutation, field.below_next, field.above_next,
                              field.unlike_next);
        };
        return std::ranges::equal(shape_->fields(part), Shape(shape_->layout(), all).fields(part), {}, relations,
                                  relations);
    }

    void guess_field(Slot slot) {
        const Field& field = shape_->field(slot);
        // Small numbers are often digits, or stand for kinds of query.
        if (!field.has_integers() || !field.well_seen() || field.is_count || field.index_of ||
            shape_->is_indexed(slot) || shape_->part(slot.part).characters || field.most < usual_bounds[0])
            return;
        const Cell bound = likely_bound(field.most);
        Random random(0, 0);
        for (int attempt = 0; attempt < 8 && bound > field.most; ++attempt) {
            const Tables changed = filled(base_, slot, attempt == 0 ? bound : random.between(field.most, bound), false);
            if (!keeps_relations(changed, slot.part)) return;
            found_.push_back({text_of(changed), attempt > 0 ? "" : guessed_reason(name_of(slot), bound, field.most)});
        }
    }

    void add_largest(const Tables& largest) {
        found_.push_back({text_of(largest), "every size and value is the greatest allowed"});
        for (std::uint64_t attempt = 0; attempt < 8; ++attempt) {
            Random random(0, attempt);
            Tables varied = largest;
            if (Mutator(*shape_, random, true).change_values(varied) && is_valid(varied))
                found_.push_back({text_of(varied), ""});
        }
    }

    const Harness& harness_;
    Tester tester_;
    const std::stop_token& stop_;
    std::vector<Tables> tests_;
    std::optional<Shape> shape_;
    Tables base_;
    std::vector<Outline::Span> spans_;
    std::vector<BoundaryInput> found_;
    bool lacks_greatest_ = false;
};

}  // namespace

std::vector<BoundaryInput> inputs_at_unreached_bounds(Pool& pool, const Harness& harness, const std::stop_token& stop) {
    BoundSearch search(pool, harness, stop);
    return harness.has_validator() ? search.run(true) : search.guess();
}

std::vector<std::string> warnings_of_unreached_bounds(Engine& engine,
                                                      const std::shared_ptr<const PreparedProblem>& prepared,
                                                      const LimitOverrides& limits, const std::stop_token& stop) {
    const Problem& problem = *prepared->problem;
    if (problem.validators.empty() || !problem.reference) return {};
    std::vector<std::string> warnings;
    std::vector<std::string> ignored;
    Harness harness;
    try {
        harness = make_harness(engine, prepared, *problem.reference, limits, stop);
    } catch (const Error& error) {
        return {std::string("whether the tests reach the validator's bounds is not known: ") + error.what()};
    }
    add_oracles(harness, engine, {}, ignored, stop);
    for_at_most(std::chrono::seconds(5), stop, [&](const std::stop_token& deadline) {
        for (const BoundaryInput& bound : BoundSearch(engine.pool(), harness, deadline).run(false)) {
            warnings.push_back(bound.reason + "; `grader strengthen` makes such a test");
        }
    });
    return warnings;
}

}  // namespace grader::strengthening
