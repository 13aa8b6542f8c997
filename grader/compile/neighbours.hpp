#pragma once

#include "grader/compile/languages.hpp"

namespace grader {

/// Adds to a source of one file, read from `path`, the headers and modules in that folder or beneath it that it loads,
/// as the plain compiler or interpreter would find them. Throws InputError as check_source does.
void add_neighbours(Source& source, const fs::path& path, const Languages& languages);

}  // namespace grader
