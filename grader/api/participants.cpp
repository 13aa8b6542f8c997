#include "grader/api/participants.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/hash.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"
#include "grader/http/message.hpp"

namespace grader {
namespace {

/// Other tokens are refused without asking the store.
constexpr std::string_view participant_token_start = "p-";

/// So that one person cannot take all of the daemon's connections.
constexpr std::size_t max_requests_a_person = 16;

constexpr std::size_t max_assignments_kept = 64;

}  // namespace

std::string new_participant_token() {
    return std::string(participant_token_start) + random_hex(16);
}

InputError unknown_assignment(const std::string& id) {
    return {"unknown_assignment", "there is no assignment " + quote(id)};
}

OnlineAssignment require_assignment(Store& store, const std::string& id) {
    const std::optional<BatchRecord> record = store.find_batch(id);
    if (!record || !record->online) throw unknown_assignment(id);
    return {record->id, record->revision, record->created_at, manifest_from_text(record->manifest)};
}

Instant current_time() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

bool ParticipantAccess::is_before_opening(Instant time) const {
    const std::optional<Instant>& opens = assignment->description().opens;
    return opens && time < *opens;
}

void ParticipantAccess::require_opened() const {
    if (!is_before_opening(current_time())) return;
    const Assignment& rules = assignment->description();
    throw http::Refusal(403, "assignment_not_open",
                        "the assignment opens at " + format_iso_time(rules.opens.value(), rules.utc_offset));
}

void ParticipantAccess::require_not_closed(Instant time) const {
    if (!deadline().closed_at(time)) return;
    const auto zone = assignment->description().utc_offset;
    throw http::Refusal(403, "assignment_closed",
                        fmt::format("the assignment closed at {}, and this arrived at {}",
                                    format_iso_time(deadline().closes.value(), zone), format_iso_time(time, zone)));
}

std::string ParticipantAccess::require_problem(const std::string& id) const {
    require_opened();
    const Assignment& rules = assignment->description();
    if (rules.problem(id) != nullptr) return id;
    const auto has_type = [&](const Assignment::Problem& problem) { return problem.id.ends_with("/" + id); };
    if (std::ranges::count_if(rules.problems, has_type) == 1) return std::ranges::find_if(rules.problems, has_type)->id;
    throw http::Refusal(403, "not_in_assignment", quote(id) + " is not a problem of your assignment");
}

std::optional<ParticipantAccess> Participants::identify(const std::string& token) {
    if (!token.starts_with(participant_token_start)) return std::nullopt;
    const std::string digest = sha256_hex(token);
    const std::optional<TokenHolder> holder = store_.find_token(digest);
    if (!holder) return std::nullopt;
    std::shared_ptr<const OnlineAssignment> assignment = assignment_of(*holder);
    const Assignment::Person* person = assignment->description().person(holder->participant);
    if (person == nullptr) return std::nullopt;
    return ParticipantAccess{std::move(assignment), *person, count_request(digest)};
}

std::shared_ptr<const OnlineAssignment> Participants::assignment_of(const TokenHolder& holder) {
    std::unique_lock lock(mutex_);
    if (const auto kept = assignments_[holder.batch]; kept && kept->revision == holder.revision) return kept;
    lock.unlock();
    auto read = std::make_shared<const OnlineAssignment>(require_assignment(store_, holder.batch));
    lock.lock();
    if (assignments_.size() > max_assignments_kept) assignments_.clear();
    return assignments_[holder.batch] = std::move(read);
}

std::shared_ptr<void> Participants::count_request(const std::string& digest) {
    const std::lock_guard lock(mutex_);
    if (under_way_[digest] == max_requests_a_person) {
        throw RateLimited(fmt::format("you have {} requests under way; close a few tabs", max_requests_a_person),
                          std::chrono::seconds(1));
    }
    ++under_way_[digest];
    return {nullptr, [this, digest](void*) {
                const std::lock_guard leaving(mutex_);
                if (--under_way_[digest] == 0) under_way_.erase(digest);
            }};
}

}  // namespace grader
