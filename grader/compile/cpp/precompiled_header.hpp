#pragma once

#include <optional>

#include "grader/compile/compile_job.hpp"

namespace grader {

/// Compiles a C++ source with its own leading includes precompiled. Nothing if that does not apply, does not pay yet,
/// or went wrong: the caller then compiles plainly.
std::optional<CompileOutcome> compile_with_precompiled_header(const CompileJob& job, Words shortcuts,
                                                              const fs::path& target);

}  // namespace grader
