#pragma once

#include <optional>
#include <string_view>

#include "grader/base/instant.hpp"

namespace grader::intake {

/// A time of day as a platform writes it for people, read as if it were UTC: "Dec 20, 2026 905 PM", "Sonntag,
/// 20. Dezember 2026, 21:05", "2026年12月20日 21:05", "2026-12-20-21-05-11". Nothing for 1/2/2026, which is ambiguous.
std::optional<Instant> read_local_time(std::string_view text);

}  // namespace grader::intake
