#pragma once

#include "grader/cli/arguments.hpp"
#include "grader/problem/load.hpp"

namespace grader {

/// --ignore-case, --case-sensitive, --space-sensitive, --tolerance, --absolute-tolerance and --relative-tolerance
struct ComparisonOptions {
    bool ignore_case = false;
    bool case_sensitive = false;
    bool space_sensitive = false;
    ComparisonOverrides tolerances;

    void declare(Arguments& arguments);

    /// For Catalog::load_id_or_path. Throws InputError if two flags contradict each other.
    [[nodiscard]] LoadOptions load_options() const;

    /// Throws InputError if any of them was given.
    void refuse_for_daemon() const;
};

}  // namespace grader
