#pragma once

#include <string>
#include <vector>

#include "grader/intake/download.hpp"
#include "grader/model/batch.hpp"

namespace grader::intake {

/// Who is in a class, while that is being worked out.
struct ClassList {
    struct Member {
        Participant participant;
        std::optional<std::size_t> line;  ///< Of the roster, if just one is theirs.
        std::vector<std::string> aliases;
        bool by_number_alone = false;
        bool by_name_alone = false;
        std::size_t lines_fitted = 0;
    };

    std::vector<Member> members;
};

/// Gives each person or group one name in all their files, and namesakes that a platform tells apart their id too.
/// Returns the people, with those on the roster who handed in nothing, in natural order. `roster` may have no lines.
ClassList settle_participants(std::vector<FoundFile>& files, const Download& download, const Roster& roster,
                              std::vector<std::string>& warnings);

}  // namespace grader::intake
