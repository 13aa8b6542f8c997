#pragma once

#include <map>
#include <set>

#include "grader/explain/input/random.hpp"
#include "grader/explain/shrink/state.hpp"

namespace grader::explaining {

/// Tries random shorter inputs once the systematic passes are stuck. A third are changes of the failing input. The rest
/// are tiny inputs, favouring those with rare answers, since a mistake seldom shows on a trivial one. For a grid of
/// fixed size it tries fewer marks.
class RandomSearch {
public:
    explicit RandomSearch(ShrinkState& state) : state_(state) {}

    /// True if there is a simpler input now.
    bool run();

private:
    struct TinyInput {
        Tables tables;
        std::size_t bytes = 0;
        std::size_t answer = 0;
    };

    [[nodiscard]] std::optional<std::string> candidate(const Tables& start, std::uint64_t number) const;
    [[nodiscard]] const TinyInput& rare_tiny_input(Random& random) const;
    void remember(const std::string& input);

    ShrinkState& state_;
    std::uint64_t made_ = 0;
    std::vector<TinyInput> tiny_inputs_;
    std::map<std::size_t, std::size_t> answer_counts_;
    std::set<std::string> remembered_;
};

}  // namespace grader::explaining
