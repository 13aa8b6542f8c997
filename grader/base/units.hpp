#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

using Duration = std::chrono::microseconds;

inline constexpr std::uint64_t KiB = 1024;
inline constexpr std::uint64_t MiB = 1024 * KiB;
inline constexpr std::uint64_t GiB = 1024 * MiB;

constexpr double in_milliseconds(Duration duration) {
    return std::chrono::duration<double, std::milli>(duration).count();
}

/// A finite decimal number and nothing else.
std::optional<double> parse_finite_number(std::string_view text);

/// "1.5s" or "500ms"; a bare number is seconds. Throws InputError, naming `what`, unless it is from 1 ms to 1 hour.
Duration parse_duration(std::string_view text, std::string_view what);

/// "256MiB", "64KiB" or "1GiB", also spelt MB or M; a bare number is MiB. Throws InputError, naming `what`, unless it
/// is from 1 KiB to 1024 GiB.
std::uint64_t parse_size(std::string_view text, std::string_view what);

/// As in "0.6 ms", "250 ms" and "1.5 s".
std::string format_duration(Duration duration);

/// As in "12 B", "64 KiB" and "1.5 MiB".
std::string format_size(std::uint64_t bytes);

}  // namespace grader
