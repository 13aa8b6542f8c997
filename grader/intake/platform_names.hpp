#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace grader::intake {

/// What a learning platform puts in front of a file's name when a class's work is downloaded.
struct PlatformName {
    std::string participant;
    std::string id;
    std::string upload;  ///< The file's number, which Canvas alone gives.
    bool late = false;
    std::string rest;  ///< The file's own name; empty for a folder.
};

/// "Full Name_ID_assignsubmission_file", with "_" or "_FILE" after it or not.
std::optional<PlatformName> parse_moodle_name(std::string_view name);

/// "lastfirst[_LATE]_USERID_FILEID_FILE", or "[LATE_]anon_ID_FILEID_FILE".
std::optional<PlatformName> parse_canvas_name(std::string_view name);

}  // namespace grader::intake
