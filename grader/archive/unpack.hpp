#pragma once

#include "grader/archive/reader.hpp"

namespace grader {

/// Writes a whole archive into `folder`, which is new or empty. Links that stay inside it are kept, and __MACOSX is
/// left out. Any refused, repeated or damaged entry, and any link that leads outside, is an InputError that names it;
/// nothing was then written outside `folder`, which the caller removes.
void unpack_archive(ArchiveReader& reader, const fs::path& folder, const std::stop_token& stop = {});

}  // namespace grader
