#pragma once

#include <algorithm>
#include <set>

#include "grader/intake/layout.hpp"

namespace grader::intake {

/// A path, name by name. A level is an index into these.
struct ParsedPath {
    std::vector<std::string_view> parts;
    std::vector<std::string> names;  ///< Without extensions, a platform's prefix and marks of a copy.
    std::vector<std::vector<Mention>> mentions;
    const HandIn* hand_in = nullptr;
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

    /// Of the problems from the level `first` on, those in the name that is nearest to the file.
    [[nodiscard]] std::set<std::string> nearest_problems(std::size_t first) const {
        const std::set<std::string> all = problems_from(first, parts.size());
        std::set<std::string> nearest;
        for (std::size_t level = parts.size(); nearest.empty() && level > first; --level) {
            for (const std::string& problem : problems_from(level - 1, level)) {
                if (all.contains(problem)) nearest.insert(problem);
            }
        }
        return nearest;
    }
};

/// The result points into `file`.
ParsedPath parse_path(const FoundFile& file, const LayoutRules& rules);

}  // namespace grader::intake
