#pragma once

#include <array>
#include <set>

#include "grader/base/hash.hpp"
#include "grader/judge/engine.hpp"

namespace grader {

/// An input near the validator's bounds.
struct GrownInput {
    std::string shape;  ///< As in "sorted".
    std::string text;
    std::string size;           ///< As in "N = 100000 of at most 100000"; empty if the input has no size to grow.
    double share_of_bound = 1;  ///< Of that size.
};

/// Makes inputs that a problem's validator accepts, if that is written with testlib: see inverse/inverse.hpp.
class InputGrower {
public:
    /// In the order of inverse::Shape. Those after `usual_shapes` ask less and less of a solution.
    static constexpr std::array shapes = {"random", "sorted",       "equal", "extremes",
                                          "star",   "small-values", "half",  "quarter"};
    static constexpr std::size_t usual_shapes = 5;

    static bool suits(const Problem& problem);

    /// Adds what, besides the problem, decides the inputs.
    static void add_version_to(Hasher& key);

    /// Compiles. `prepared` must outlive it.
    InputGrower(Engine& engine, const PreparedProblem& prepared, const std::stop_token& stop);

    /// Of `count` shapes from `first` on, those that can be made and differ from all that were made before.
    std::vector<GrownInput> grow(std::size_t first, std::size_t count, const std::stop_token& stop);

private:
    Engine& engine_;
    const Problem& problem_;
    std::shared_ptr<const Program> inverse_;  ///< Null if the validator cannot be inverted.
    std::vector<std::shared_ptr<const Program>> validators_;
    Words clues_;
    std::string examples_;
    std::set<std::size_t> made_;
};

}  // namespace grader
