#pragma once

#include "grader/model/report.hpp"

namespace grader {

inline constexpr std::size_t excerpt_bytes = 4 * KiB;

/// The start of a file.
Excerpt excerpt_of_file(int file);

/// The part of a file that holds the byte `difference`, which may be its end, with a few lines before it.
Excerpt excerpt_around(int file, std::uint64_t difference);

}  // namespace grader
