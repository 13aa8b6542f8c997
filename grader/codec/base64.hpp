#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

std::string to_base64(std::string_view bytes);

/// White space is ignored. Nothing if the rest is not padded, standard Base64.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace grader
