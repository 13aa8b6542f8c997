#pragma once

#include <memory>
#include <optional>
#include <string>

#include "grader/model/problem.hpp"

namespace grader {

/// The user's replacements for parts of the default comparison.
struct ComparisonOverrides {
    std::optional<bool> case_sensitive;
    std::optional<bool> space_change_sensitive;
    std::optional<double> absolute_tolerance;
    std::optional<double> relative_tolerance;

    [[nodiscard]] bool any() const {
        return case_sensitive || space_change_sensitive || absolute_tolerance || relative_tolerance;
    }
    void apply_to(Problem& problem) const;
};

/// What a command line can add to a problem.
struct LoadOptions {
    ComparisonOverrides comparison;   ///< Refused for a problem with a checker.
    std::optional<Source> reference;  ///< Replaces the problem's own, and answers the inputs that have no answer.
    bool only_to_show = false;        ///< None of its programs will be built, so testlib.h is not looked for.
    std::optional<Source> checker;    ///< Takes testlib's arguments. Refused where an ICPC or Polygon package has one.
    std::string input_file;           ///< These replace the problem's own, unless they are empty.
    std::string output_file;
    fs::path own_tests;       ///< A folder of the user's tests, which run after the problem's; may be empty.
    bool large_tests = true;  ///< Whether a testcase-ac problem gets Problem::grows_tests.
};

/// Why `name` cannot be that of a file which a submission reads or writes; empty if it can.
std::string file_name_fault(std::string_view name);

/// Reads the folder or archive at `path`, in whatever format it is. Throws InputError with the file, line and cause.
std::shared_ptr<const Problem> load_problem(const fs::path& path, const LoadOptions& options = {});

}  // namespace grader
