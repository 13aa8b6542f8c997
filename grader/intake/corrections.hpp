#pragma once

#include "grader/intake/intake.hpp"
#include "grader/intake/participants.hpp"

/// Where the teacher names people: in corrections, and in an assignment.
namespace grader::intake {

/// Throws InputError("bad_owner") if one names nothing, or names somebody who is not on the roster.
void correct_owners(const std::vector<OwnerCorrection>& corrections, std::vector<FoundFile>& files, ClassList& list,
                    const Roster& roster);

/// Gives the people in an assignment the names that they have in the class. It keeps those with an extension and,
/// without a roster, those who handed in nothing. An extension or an override for somebody who cannot be found is
/// dropped with a warning; one that fits several people is an InputError("bad_assignment").
void find_assigned_people(Assignment& assignment, const ClassList& list, bool has_roster,
                          std::vector<std::string>& warnings);

}  // namespace grader::intake
