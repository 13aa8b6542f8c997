#pragma once

#include "grader/intake/participants.hpp"
#include "grader/intake/programs.hpp"

/// Warnings of what cannot be right, for the teacher to read before anything is judged.
namespace grader::intake {

/// Skips the sources that are nobody's, and says so.
void refuse_files_without_owner(std::vector<FoundFile>& files, std::vector<std::string>& warnings);

/// Of people who fit no line of the roster, several lines, or the same line as somebody else.
void warn_of_roster_matches(const ClassList& list, const Roster& roster, std::string_view platform,
                            std::vector<std::string>& warnings);

/// Many people look like one person with many attempts, unless a platform has named the person.
void warn_of_crowded_participants(const std::vector<FoundProgram>& programs, std::vector<std::string>& warnings);

}  // namespace grader::intake
