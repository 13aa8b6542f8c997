#pragma once

#include <string>
#include <string_view>

#include "grader/model/assignment.hpp"

namespace grader {

inline constexpr std::size_t max_assignment_bytes = 2 << 20;

/// Reads YAML, or JSON, in any encoding that decode() does. Throws InputError("bad_assignment").
Assignment read_assignment(std::string_view bytes, const std::string& encoding = {});

}  // namespace grader
