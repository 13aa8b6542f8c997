#pragma once

#include <optional>

#include "grader/compile/job.hpp"

/// Compilers that start faster from what they left after a sample of ours. No submission's compile adds to that. Each
/// function gives nothing if the caller should compile plainly.
namespace grader {

/// For javac and kotlinc: their own classes, parsed and verified, in a class-data archive.
std::optional<Outcome> compile_with_class_archive(const CompileJob& job, const fs::path& target);

/// For Go, which since 1.20 ships its library as source only: a build cache with the common packages.
std::optional<Outcome> compile_with_go_cache(const CompileJob& job, const fs::path& target);

}  // namespace grader
