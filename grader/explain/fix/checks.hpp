#pragma once

#include "grader/mutate/variant_runner.hpp"

namespace grader::explaining {

/// An example that variants are tried on, and how the original does on it.
struct Check {
    mutating::Example example;
    mutating::VariantRun original;
    mutating::RunCap cap;  ///< A few times what the original takes.
};

/// Runs the original on an example, with a profile.
Check make_check(mutating::VariantRunner& runner, mutating::Example example, mutating::RunCap cap, std::size_t worker,
                 const std::stop_token& stop);

/// The checks that are quick enough to search with. The first of `examples` is known to fail, and stays first if it
/// fails here too. Failing and passing ones then alternate, those that reach new sets of lines first. Empty if none
/// fails.
std::vector<Check> make_checks(mutating::VariantRunner& runner, std::span<const mutating::Example> examples,
                               Duration limit, std::size_t workers, Duration time, const std::stop_token& stop);

/// Whether a run may have reached the code that a mutation changes.
bool reaches(const mutating::Profile& profile, const mutating::Mutation& mutation);

/// How far a run is from the answer: 0 if it passed, up to 1 for a wrong output, and more if it did not finish.
double distance_of(const mutating::VariantRun& run, std::string_view answer);

}  // namespace grader::explaining
