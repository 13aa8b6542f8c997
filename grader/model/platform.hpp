#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace grader {

/// A course platform whose downloads are recognised.
struct Platform {
    std::string_view id;  ///< As in BatchManifest::platform.
    std::string_view title;
};

inline constexpr std::array<Platform, 8> platforms{{{"moodle", "Moodle"},
                                                    {"canvas", "Canvas"},
                                                    {"blackboard", "Blackboard"},
                                                    {"brightspace", "Brightspace"},
                                                    {"gradescope", "Gradescope"},
                                                    {"autolab", "Autolab"},
                                                    {"github", "GitHub Classroom"},
                                                    {"google", "Google Classroom"}}};

/// Empty if there is no such platform.
constexpr std::string_view platform_title(std::string_view id) {
    const auto* found = std::ranges::find(platforms, id, &Platform::id);
    return found == platforms.end() ? "" : found->title;
}

}  // namespace grader
