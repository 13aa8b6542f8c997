#pragma once

#include "grader/explain/tester.hpp"
#include "grader/mutate/mutation.hpp"

/// Causes of a wrong answer that no sanitizer reports.
namespace grader::explaining {

/// The warnings in a compiler's log that concern the user's own files; at most ten.
std::vector<CompilerWarning> read_warnings(std::string_view log, const Source& source);

/// A variable that the compiler sees being read before it is set: for `certain`, or only on some path.
std::optional<Diagnosis> unset_variable(std::span<const CompilerWarning> warnings, bool certain);

/// A number in the output that is right modulo 2^32 or 2^64.
std::optional<Diagnosis> wrapped_number(const Counterexample& example);

/// An input of several test cases, each of which passes alone. `examples` are other inputs of the problem.
std::optional<Diagnosis> state_kept_between_cases(Pool& pool, const Harness& harness, const Failure& failure,
                                                  std::span<const std::string> examples, const std::stop_token& stop);

/// The kind of mutation that is likeliest to cure a diagnosis.
std::optional<mutating::Mutation::Kind> cure_for(const Diagnosis& diagnosis);

/// Corrects or completes a diagnosis by what a proven fix does. Leaves `source_line` to the caller.
void revise_by_fix(std::optional<Diagnosis>& diagnosis, std::span<const mutating::Mutation> fix,
                   const std::string& file);

}  // namespace grader::explaining
