#pragma once

#include <optional>
#include <string_view>

namespace grader {

/// Skipped is for tests only.
enum class Verdict { AC, WA, TLE, MLE, OLE, RTE, CE, JE, Skipped };

/// As in JSON: "AC", ..., "SKIPPED".
std::string_view to_string(Verdict verdict);

/// As in "Wrong answer".
std::string_view in_words(Verdict verdict);

/// The inverse of to_string, in any letter case.
std::optional<Verdict> parse_verdict(std::string_view text);

}  // namespace grader
