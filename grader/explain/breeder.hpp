#pragma once

#include <optional>
#include <string>

#include "grader/explain/random.hpp"
#include "grader/explain/shape.hpp"

namespace grader::explaining {

/// An input, and where it comes from.
struct Specimen {
    std::string input;
    std::size_t test = 0;  ///< The stored test whose arguments and rules apply.
    std::string origin;
    bool mutated = false;
};

/// Makes mutants of the inputs that it is given.
class Breeder {
public:
    /// Learns the shape from `founders`. If not `validated`, mutants keep to what those show.
    Breeder(const Layout& layout, std::span<const Specimen> founders, bool validated);

    /// Takes a parent, unless it has another layout or there is no more room.
    void adopt(const Specimen& specimen);

    /// Thread-safe.
    [[nodiscard]] std::optional<Specimen> mutant(Random& random) const;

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
