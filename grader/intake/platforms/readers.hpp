#pragma once

#include <functional>

#include "grader/intake/download.hpp"

/// A reader for each platform's download. docs/courses.md shows the layouts.
namespace grader::intake {

/// What one platform's reader makes of all the files.
struct Reading {
    std::map<std::size_t, HandIn> hand_ins;  ///< By index in the collection.
    bool unmistakable = false;               ///< Otherwise it holds only if it fits most of the sources.
    std::size_t doubtful = 0;                ///< Hand-ins whose names have the shape by chance, it seems.
    std::map<std::string, std::vector<Identity>> authors;
    std::map<std::string, std::vector<std::string>> missing;  ///< Folders that a record lists in vain, and whose.
    std::vector<std::string> warnings;
};

/// One name in a path.
struct PathPart {
    std::string_view name;
    std::string_view folder;  ///< The path before it.
    bool is_file = false;     ///< Or an archive.
};

/// For each file, what `read` makes of the first name in its path that it knows.
Reading read_names(const Collection& collection, const std::function<std::optional<HandIn>(const PathPart&)>& read);

Reading read_moodle(const Collection& collection, const LayoutRules& rules);
Reading read_canvas(const Collection& collection, const LayoutRules& rules);
Reading read_blackboard(const Collection& collection, const LayoutRules& rules);
Reading read_brightspace(const Collection& collection, const LayoutRules& rules);
Reading read_gradescope(const Collection& collection, const LayoutRules& rules);
Reading read_autolab(const Collection& collection, const LayoutRules& rules);
Reading read_github(const Collection& collection, const LayoutRules& rules);

/// For repositories that were cloned by other means: the folders that hold them share the assignment's name.
Reading read_github_clones(const Collection& collection);

bool is_blackboard_receipt(std::string_view name);
inline constexpr std::string_view gradescope_metadata_name = "submission_metadata.yml";

/// Whether the text is the pattern, in which each 0 stands for any digit.
bool has_shape(std::string_view text, std::string_view pattern);

}  // namespace grader::intake
