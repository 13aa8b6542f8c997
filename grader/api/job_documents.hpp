#pragma once

#include <string>

#include "grader/codec/json.hpp"
#include "grader/store/records.hpp"

namespace grader {

/// A row of the list of submissions.
Json summary_json(const JobSummary& job);

/// The same with its report and, for an explain job, its explanation.
std::string submission_document(const StoredJob& job);

/// Why a job stays queued.
std::string unclaimable_message(const JobSummary& job);

}  // namespace grader
