#pragma once

#include "grader/client/submission.hpp"
#include "grader/codec/json.hpp"

namespace grader {

Json to_json(const Submission& submission);

/// Those of "cpu_ms", "memory_kib" and "output_kib" that are set.
Json limit_overrides_json(const LimitOverrides& limits);

/// A list of {"path", "base64"}.
Json source_files_json(const Source& source);

}  // namespace grader
