#pragma once

#include "grader/explain/input/resizing.hpp"
#include "grader/explain/shrink/shrinker.hpp"

namespace grader::explaining {

/// Thrown when the input just adopted no longer has the shape that a pass was working with.
class ShapeLost : public std::exception {};

/// The simplest failing input so far, which the shrinker's passes try to replace.
class ShrinkState {
public:
    /// Changes a copy of the tables into the candidate with an index; false if there is none. Called from several
    /// threads at once.
    using Edit = std::function<bool(Tables&, std::size_t index)>;
    using RangeEdit = std::function<bool(Tables&, std::size_t begin, std::size_t end, std::size_t variant)>;

    ShrinkState(std::string failing, CachedOracle& oracle, const ShrinkOptions& options);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const Tables& tables() const { return tables_; }
    [[nodiscard]] const Shape& shape() const { return *shape_; }
    [[nodiscard]] const ShrinkOptions& options() const { return options_; }
    [[nodiscard]] std::size_t tries() const { return oracle_.tries(); }
    Observation observation_of(const std::string& input) { return oracle_.ask(input); }

    /// Works out the input's shape; call it first. Where several fit, the validator's answers choose.
    void learn_shape();

    /// Adopts the first candidate that is simpler and still fails, and returns its index.
    std::optional<std::size_t> attempt(std::size_t count, const Edit& edit);
    std::optional<std::size_t> attempt_texts(std::size_t count, const CachedOracle::Candidates& candidates);

    /// The first failing candidate made from `start`, simpler or not, that is no longer than the present input.
    std::optional<Tables> failing_neighbour(const Tables& start, std::size_t count, const Edit& edit);

    /// Applies an edit to ever shorter ranges of a list, from its end, giving up on a size after `max_misses` useless
    /// tries.
    void edit_ranges(const std::function<std::size_t()>& length, std::size_t variants, std::size_t max_misses,
                     const RangeEdit& edit);

private:
    [[nodiscard]] std::optional<std::string> edited(const Tables& start, const Edit& edit, std::size_t index) const;
    double share_of_valid_cuts();

    CachedOracle& oracle_;
    const ShrinkOptions& options_;
    std::string text_;
    std::optional<Shape> shape_;
    Tables tables_;
};

/// The passes, each in its own file.
void simplify_values(ShrinkState& state);
void cut_raw_text(ShrinkState& state);

}  // namespace grader::explaining
