#pragma once

#include "grader/cli/comparison_options.hpp"
#include "grader/explain/explain.hpp"

namespace grader {

/// --reference, --generator and --validator, of the commands that search for inputs.
struct SearchProgramOptions {
    ExplainOptions& target;

    void declare(Arguments& arguments);

    /// After parsing: gives the programs their encoding, and returns how to load the problem with that reference.
    [[nodiscard]] LoadOptions complete(const ComparisonOptions& comparison, const std::string& encoding);
};

}  // namespace grader
