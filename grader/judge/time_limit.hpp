#pragma once

#include "grader/judge/engine.hpp"

namespace grader {

/// Sets the time limit of a problem that states none, by its TimeLimitRule, and says so in a warning. The solutions are
/// timed once, and the limit is cached.
void derive_time_limit(Engine& engine, PreparedProblem& prepared, const ProgressListener& listener,
                       const std::stop_token& stop);

bool runs_on_cpython(const Engine& engine, const Source& source);

/// The same source for PyPy, which most contests run Python with. Nothing unless it runs on CPython and PyPy works
/// here.
std::optional<Source> under_pypy(Engine& engine, Source source, const std::stop_token& stop);

}  // namespace grader
