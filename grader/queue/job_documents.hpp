#pragma once

#include <set>

#include "grader/codec/json.hpp"
#include "grader/store/store.hpp"

/// A stored job as clients see it.
namespace grader {

InputError unknown_submission(const std::string& id);

/// Throws unknown_submission().
StoredJob require_job(Store& store, const std::string& id);

/// A row of the list of submissions.
Json summary_json(const JobSummary& job);

/// The same with its report, and its explanation or run if it is of that kind.
std::string submission_document(const StoredJob& job);

/// A Run job's JSON once it is done, also if it was refused or given up; else empty.
std::string run_text_of(const StoredJob& job);

/// Why a job stays queued.
std::string unclaimable_message(const JobSummary& job);

/// One listener's place in a job's events.
class EventCursor {
public:
    EventCursor(std::string id, EventListener listener) : id_(std::move(id)), listener_(std::move(listener)) {}

    /// Tells the events that the listener has not had yet. Returns the job once it has ended.
    std::optional<StoredJob> advance(Store& store);

private:
    void start_over_for(std::int64_t attempt);
    void tell_once(const JobEvent& event);

    std::string id_;
    EventListener listener_;
    std::int64_t attempt_ = 0;
    std::size_t seen_ = 0;
    std::string status_;
    std::set<std::size_t> told_;  ///< The compile is step 0, and each test goes by its number.
};

}  // namespace grader
