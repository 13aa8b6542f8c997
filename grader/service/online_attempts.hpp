#pragma once

#include "grader/model/gradebook.hpp"
#include "grader/store/store.hpp"

/// An assignment that people submit to is a batch whose manifest lists no entries: they are the store's jobs.
namespace grader {

/// One thing that a participant handed in, however often it has been judged.
struct OnlineAttempt {
    JobSummary job;                     ///< The latest that has a verdict, or else the latest.
    std::optional<JobSummary> earlier;  ///< The last before it that has a verdict, other than JE if there is one.
    bool outdated = false;              ///< A later job is to replace its verdict.
};

/// In the order in which they were received; everyone's unless a participant is given.
std::vector<OnlineAttempt> online_attempts(Store& store, const std::string& id, const std::string& participant = "");

std::vector<BatchEntry> entries_of(std::span<const OnlineAttempt> attempts);

/// Of these attempts alone, whatever has arrived since they were listed.
void for_each_report(Store& store, std::span<const OnlineAttempt> attempts,
                     const std::function<void(const Report&)>& visit);

/// The grades of these attempts alone. It goes by the jobs' figures, which is quick, and so lacks what only the
/// reports tell: warnings, the hardest tests and refusals, which count as JE.
Gradebook quick_gradebook(Store& store, BatchManifest manifest, std::span<const OnlineAttempt> attempts);

}  // namespace grader
