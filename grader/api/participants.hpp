#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "grader/model/batch.hpp"
#include "grader/store/store.hpp"

namespace grader {

/// Makes a participant's token. Only its digest is kept.
std::string new_participant_token();

/// One revision of an assignment that people submit to.
struct OnlineAssignment {
    std::string id;
    std::int64_t revision = 0;
    Instant created_at{};
    BatchManifest manifest;

    [[nodiscard]] const Assignment& description() const { return manifest.assignment.value(); }
};

InputError unknown_assignment(const std::string& id);

/// Throws unknown_assignment().
OnlineAssignment require_assignment(Store& store, const std::string& id);

Instant current_time();

/// Who is behind a request that has a participant's token.
struct ParticipantAccess {
    std::shared_ptr<const OnlineAssignment> assignment;
    Assignment::Person person;
    std::shared_ptr<void> counted;  ///< Among their requests that are under way.

    [[nodiscard]] Deadline deadline() const { return deadline_for(assignment->description(), &person); }
    [[nodiscard]] bool is_before_opening(Instant time) const;
    [[nodiscard]] bool owns(const JobSummary& job) const {
        return job.batch == assignment->id && job.participant == person.name;
    }

    /// These throw http::Refusal: before the opening; after their close; and before the opening or for a problem that
    /// is not the assignment's. The last returns the problem's full id.
    void require_opened() const;
    void require_not_closed(Instant time) const;
    [[nodiscard]] std::string require_problem(const std::string& id) const;
};

/// Knows participants by their tokens. It asks the store each time, so that a revocation holds at once on every
/// daemon. Thread-safe.
class Participants {
public:
    explicit Participants(Store& store) : store_(store) {}

    /// Nothing if it is no participant's. Throws RateLimited if they have too many requests under way.
    std::optional<ParticipantAccess> identify(const std::string& token);

private:
    std::shared_ptr<const OnlineAssignment> assignment_of(const TokenHolder& holder);
    std::shared_ptr<void> count_request(const std::string& digest);

    Store& store_;
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const OnlineAssignment>> assignments_;
    std::map<std::string, std::size_t> under_way_;  ///< By the token's digest.
};

}  // namespace grader
