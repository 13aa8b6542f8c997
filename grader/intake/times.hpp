#pragma once

#include "grader/intake/participants.hpp"

namespace grader::intake {

/// Gives Moodle's files the times and marks of lateness that only its worksheet has.
void take_times_from_worksheet(std::vector<FoundFile>& files, const ClassList& list, const Roster& roster);

/// When a file was handed in, if that is known. A time without a zone is known only in the zone of a deadline.
std::optional<Instant> time_handed_in(const FoundFile& file, const std::optional<Assignment>& assignment);

/// Says what had to be assumed, and where lateness is unknown, if the manifest's assignment has a deadline.
void warn_of_times(BatchManifest& manifest, const std::vector<FoundFile>& files);

/// Of drafts, and of later deadlines that Moodle's worksheet shows and the assignment lacks.
void warn_of_worksheet(BatchManifest& manifest, const ClassList& list, const Roster& worksheet);

}  // namespace grader::intake
