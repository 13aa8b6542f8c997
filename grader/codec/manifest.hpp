#pragma once

#include <string>
#include <string_view>

#include "grader/codec/json.hpp"
#include "grader/model/batch.hpp"

namespace grader {

Json to_json(const SkippedFile& file);

/// As it is stored and sent to a daemon, and as `batch --dry-run --json` prints it.
std::string manifest_to_text(const BatchManifest& manifest);

/// An empty text is an empty manifest. Throws InputError("bad_manifest").
BatchManifest manifest_from_text(std::string_view text);

}  // namespace grader
