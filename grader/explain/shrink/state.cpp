#include "grader/explain/shrink/state.hpp"

#include <algorithm>
#include <bit>

#include "grader/explain/input/inference.hpp"

namespace grader::explaining {

ShrinkState::ShrinkState(std::string failing, CachedOracle& oracle, const ShrinkOptions& options)
    : oracle_(oracle), options_(options), text_(std::move(failing)) {}

void ShrinkState::learn_shape() {
    constexpr std::size_t most_layouts_tried = 6;
    const Outline outline(text_);
    const std::vector<Outline> examples(options_.examples.begin(), options_.examples.end());
    const std::vector<Layout> layouts = infer_layouts(outline, examples);
    const auto use = [&](const Layout& layout) {
        std::vector<Tables> inputs;
        for (const Outline& example : examples) {
            if (auto tables = read_tables(layout, example)) inputs.push_back(std::move(*tables));
        }
        inputs.push_back(*read_tables(layout, outline));
        shape_.emplace(layout, inputs);
        tables_ = std::move(inputs.back());
    };

    use(layouts[0]);
    double best_share = options_.validated ? share_of_valid_cuts() : 1;
    if (best_share == 1) return;
    std::size_t best = 0;
    for (std::size_t i = 1; i < std::min(layouts.size(), most_layouts_tried) && best_share < 1; ++i) {
        use(layouts[i]);
        const double share = share_of_valid_cuts();
        if (share <= best_share) continue;
        best = i;
        best_share = share;
    }
    use(layouts[best]);
}

double ShrinkState::share_of_valid_cuts() {
    constexpr std::size_t most_cuts = 4;
    std::vector<Axis> axes = axes_of(*shape_, tables_, 0, true);
    axes.insert(axes.begin(), Axis());
    std::size_t cuts = 0;
    std::size_t valid = 0;
    for (const Axis& axis : axes) {
        const std::size_t length = length_of(tables_, axis);
        if (length < 2 || cuts == most_cuts) continue;
        ++cuts;
        const auto stays_valid = [&](std::size_t kept, Renumbering renumbering) {
            Tables cut = tables_;
            return select_items(*shape_, cut, axis, indexes_without(kept, 0, 0), renumbering) &&
                   oracle_.ask(write_tables(shape_->layout(), cut)).finding != Finding::Unusable;
        };
        const auto works = [&](Renumbering way) {
            return stays_valid(std::min<std::size_t>(length - 1, 5), way) || stays_valid(length - 1, way);
        };
        if (std::ranges::any_of(renumberings_for(*shape_, axis), works)) ++valid;
    }
    // A layout that offers no cut is right for a fixed board, and beats one whose cuts are all refused.
    return cuts == 0 ? 0.1 : static_cast<double>(valid) / static_cast<double>(cuts);
}

std::optional<std::string> ShrinkState::edited(const Tables& start, const Edit& edit, std::size_t index) const {
    Tables tables = start;
    if (!edit(tables, index) || (!options_.validated && !shape_->admits(tables))) return std::nullopt;
    return write_tables(shape_->layout(), tables);
}

std::optional<std::size_t> ShrinkState::attempt(std::size_t count, const Edit& edit) {
    return attempt_texts(count, [&](std::size_t index) { return edited(tables_, edit, index); });
}

std::optional<std::size_t> ShrinkState::attempt_texts(std::size_t count, const CachedOracle::Candidates& candidates) {
    auto hit = oracle_.first_failing(count, [&](std::size_t index) {
        std::optional<std::string> text = candidates(index);
        return text && simpler_input(*text, text_) && !shape_->empties_a_word(*text) ? text : std::nullopt;
    });
    if (hit) text_ = std::move(hit->input);
    if (options_.on_progress) options_.on_progress(text_, tries());
    if (!hit) return std::nullopt;
    if (auto tables = read_tables(shape_->layout(), Outline(text_))) {
        tables_ = std::move(*tables);
    } else {
        throw ShapeLost();
    }
    return hit->index;
}

std::optional<Tables> ShrinkState::failing_neighbour(const Tables& start, std::size_t count, const Edit& edit) {
    const std::string from = write_tables(shape_->layout(), start);
    const auto hit = oracle_.first_failing(count, [&](std::size_t index) {
        std::optional<std::string> text = edited(start, edit, index);
        return text && text->size() <= text_.size() && *text != from ? text : std::nullopt;
    });
    return hit ? read_tables(shape_->layout(), Outline(hit->input)) : std::nullopt;
}

void ShrinkState::edit_ranges(const std::function<std::size_t()>& length, std::size_t variants, std::size_t max_misses,
                              const RangeEdit& edit) {
    for (std::size_t size = std::bit_ceil(length()); size > 0; size /= 2) {
        bool helped = false;
        for (std::size_t end = length(); end > 0;) {
            const std::size_t ranges = (end + size - 1) / size;
            const std::size_t tried = std::min(ranges, max_misses);
            const auto begin_of = [&](std::size_t index) {
                return (ranges - 1 - index / variants * ranges / tried) * size;
            };
            const auto hit = attempt(tried * variants, [&](Tables& tables, std::size_t index) {
                return edit(tables, begin_of(index), std::min(begin_of(index) + size, end), index % variants);
            });
            if (!hit) break;
            helped = true;
            // Where the ranges were only sampled, those skipped are tried next.
            end = std::min(tried < ranges && length() < end ? end : begin_of(*hit), length());
        }
        if (!helped && length() / size > max_misses) max_misses = std::max<std::size_t>(max_misses / 2, 4);
    }
}

}  // namespace grader::explaining
