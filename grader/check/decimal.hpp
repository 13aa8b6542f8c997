#pragma once

#include <optional>
#include <string_view>

#include "grader/check/window.hpp"

namespace grader {

/// The value of a finite decimal number with an optional sign and exponent, as in "-1.5e3", ".5" and "5.". Nothing for
/// any other text, such as "nan", "inf" and "0x10", and for a number too large for a double.
std::optional<double> parse_decimal(std::string_view token);

/// The same for a token of any length, in constant memory.
std::optional<double> parse_decimal(Window& text, Stretch token);

}  // namespace grader
