#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

using Instant = std::chrono::sys_time<std::chrono::milliseconds>;

/// A date or a time as somebody wrote it.
struct WrittenTime {
    Instant start{};                                 ///< In UTC if no zone was written.
    std::chrono::seconds precision{};                ///< A day, a minute or a second.
    std::optional<std::chrono::minutes> utc_offset;  ///< Absent if no zone was written.
};

/// Reads ISO 8601: "2026-12-25", "2026-12-25T09:00+09:00", "2026-12-25 09:00:30.25 Z".
std::optional<WrittenTime> parse_iso_time(std::string_view text);

/// As in "2026-12-25T09:00:00+09:00", with milliseconds if there are any.
std::string format_iso_time(Instant time, std::chrono::minutes utc_offset = {});

}  // namespace grader
