#pragma once

#include <algorithm>
#include <set>

#include "grader/intake/layout.hpp"
#include "grader/intake/platform_names.hpp"

namespace grader::intake {

/// A path, name by name. A level is an index into these.
struct ParsedPath {
    std::vector<std::string_view> parts;
    std::vector<std::string> names;  ///< Without extensions and a platform's prefix.
    std::vector<std::vector<Mention>> mentions;
    std::optional<PlatformName> platform;
    std::size_t platform_level = 0;
    bool filed = false;  ///< By BaekjoonHub. Only its folder's number then names a problem.

    [[nodiscard]] std::size_t last() const { return parts.size() - 1; }

    [[nodiscard]] const Mention* mention_of(const std::string& problem, std::size_t level) const {
        const auto found = std::ranges::find(mentions[level], problem, &Mention::problem);
        return found == mentions[level].end() ? nullptr : &*found;
    }

    [[nodiscard]] std::set<std::string> problems_from(std::size_t first, std::size_t end) const {
        std::set<std::string> strong;
        std::set<std::string> weak;
        for (std::size_t level = first; level < end; ++level) {
            for (const Mention& mention : mentions[level]) (mention.weak ? weak : strong).insert(mention.problem);
        }
        return strong.empty() ? weak : strong;
    }
};

/// The result points into `path`.
ParsedPath parse_path(std::string_view path, const LayoutRules& rules);

}  // namespace grader::intake
