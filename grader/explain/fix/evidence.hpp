#pragma once

#include <map>

#include "grader/explain/fix/checks.hpp"
#include "grader/model/explanation.hpp"

namespace grader::explaining {

/// How a variant did on the checks that it was tried on, against the original.
struct Tally {
    std::size_t failing = 0;  ///< Checks that the original fails,
    std::size_t mended = 0;   ///< and those of them that the variant passes.
    std::size_t passing = 0;
    std::size_t broken = 0;
    double distance = 0;  ///< The sum of distance_of() over the failing ones.

    /// From about 1.3 for the original down to 0 for a variant that passed all.
    [[nodiscard]] double loss() const;
};

/// What is known about each line of a failing program, and the ranking that follows from it.
class Evidence {
public:
    explicit Evidence(const mutating::Syntax& syntax);

    void add_coverage(std::span<const Check> checks);

    /// From 0 to 1: how well reaching a mutation's code goes with failing (Ochiai's measure).
    [[nodiscard]] double coverage_score(const mutating::Mutation& mutation) const;

    /// A mutation by itself mended some failing checks, or brought them nearer to their answers.
    void add_variant(const mutating::Mutation& mutation, const Tally& tally);

    /// A variant passed all the stored tests; if `proven`, the new inputs too.
    void add_fix(const mutating::Variant& variant, bool proven);

    /// A crash, a sanitizer or a compiler's warning points at this line.
    void add_diagnosis(std::size_t line);

    /// At most five lines, likeliest first. Leaves `file` and `source_line` empty.
    [[nodiscard]] std::vector<Suspect> suspects() const;

private:
    struct Line {
        double coverage = 0;
        double best_variant = 0;
        double all_variants = 0;
        double fix = 0;
        bool mends_most = false;  ///< A mutation of it mends most failing checks and breaks none.
        bool diagnosed = false;
        bool has_code = false;
    };

    std::vector<Line> lines_;
};

}  // namespace grader::explaining
