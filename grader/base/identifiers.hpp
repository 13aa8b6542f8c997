#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

namespace grader {

std::string to_hex(std::string_view bytes);

/// `bytes` unpredictable bytes as hexadecimal; fit for secrets.
std::string random_hex(std::size_t bytes);

/// 24 hexadecimal digits, unique across machines, that sort by the millisecond in which they were made.
std::string new_id();

/// As in "2026-12-25T09:00:00Z".
std::string utc_timestamp(std::chrono::system_clock::time_point time = std::chrono::system_clock::now());

}  // namespace grader
