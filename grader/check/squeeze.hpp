#pragma once

#include <cstddef>
#include <string_view>

namespace grader {

constexpr char folded(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
}

/// Copies `text` to `target`, which has room for all of it, with each run of white space as one space, and returns the
/// length. A run at the start is dropped if `after_space`. With `fold_case`, ASCII letters are lowered.
std::size_t squeeze(std::string_view text, bool after_space, bool fold_case, char* target);

}  // namespace grader
