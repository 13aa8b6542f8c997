#pragma once

#include <optional>
#include <string>

#include "grader/explain/input/random.hpp"
#include "grader/explain/input/shape.hpp"

namespace grader::explaining {

/// An input, and where it comes from.
struct TestInput {
    std::string input;
    std::size_t test = 0;  ///< The stored test whose arguments and rules apply.
    std::string origin;
    bool mutated = false;
};

/// Known inputs, from which it makes new ones by mutation.
class Corpus {
public:
    /// Learns the shape from `seeds`. If not `validated`, mutants keep to what those show.
    Corpus(const Layout& layout, std::span<const TestInput> seeds, bool validated);

    /// Takes a parent, unless it has another layout or there is no more room.
    void add(const TestInput& candidate);

    /// Thread-safe.
    [[nodiscard]] std::optional<TestInput> mutant(Random& random) const;

private:
    struct Parent {
        Tables tables;
        std::size_t bytes = 0;
        std::size_t test = 0;
        std::string origin;
    };

    Shape shape_;
    bool validated_;
    std::vector<Parent> parents_;  ///< From the smallest up.
    std::size_t bytes_ = 0;
};

}  // namespace grader::explaining
