#pragma once

#include <map>

#include "grader/intake/layout.hpp"
#include "grader/intake/roster_index.hpp"

namespace grader::intake {

struct Download {
    std::string platform;  ///< Empty if it is none's.
    /// By HandIn::id, where the platform says more of the authors than their name: one person, or a group's members.
    std::map<std::string, std::vector<Identity>> authors;
};

/// Decides which platform the files as a whole come from, unless `stated` names one or is "none", and gives a hand-in
/// to each that is named as it names them. The platform's own records are then ignored. Throws InputError if no file
/// fits a stated platform.
Download read_download(Collection& collection, const LayoutRules& rules, const std::string& stated,
                       std::vector<std::string>& warnings);

/// Whether a reader needs the content of this file, though it is no source.
bool is_platform_record(std::string_view name);

}  // namespace grader::intake
