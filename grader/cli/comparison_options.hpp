#pragma once

#include "grader/cli/arguments.hpp"
#include "grader/problem/load.hpp"

namespace grader {

/// --ignore-case, --case-sensitive, --space-sensitive, --tolerance, --absolute-tolerance, --relative-tolerance,
/// --checker, --input-file, --output-file and --tests
struct ComparisonOptions {
    bool ignore_case = false;
    bool case_sensitive = false;
    bool space_sensitive = false;
    ComparisonOverrides tolerances;
    bool no_large_tests = false;
    std::string checker;
    std::string input_file;
    std::string output_file;
    std::string own_tests;
    std::string reference;
    std::string reference_encoding;

    void declare(Arguments& arguments);

    /// Adds --reference, for a command that has one problem.
    void declare_reference(Arguments& arguments);

    /// For Catalog::load_id_or_path. Throws InputError if two flags contradict each other, or the checker
    /// cannot be read.
    [[nodiscard]] LoadOptions load_options() const;

    /// Throws InputError if any of them was given.
    void refuse_for_daemon() const;
};

}  // namespace grader
