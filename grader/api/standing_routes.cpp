// How an assignment stands: for one participant, and on its scoreboard.
#include <algorithm>

#include "grader/api/participant_jobs.hpp"
#include "grader/api/routes.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/form.hpp"
#include "grader/model/audience.hpp"
#include "grader/model/scoreboard.hpp"
#include "grader/service/online_attempts.hpp"

namespace grader {
namespace {

constexpr std::size_t max_scoreboards_kept = 64;

Json time_or_null(const std::optional<Instant>& time, const Assignment& assignment) {
    return time ? Json(format_iso_time(*time, assignment.utc_offset)) : Json();
}

Json own_problems_json(const Gradebook& book) {
    Json problems = Json::array();
    const Gradebook::Row& row = book.rows.at(0);
    for (std::size_t i = 0; const auto& [id, points] : book.manifest.assignment.value().problems) {
        const Gradebook::Cell& cell = row.cells.at(i++);
        problems.push_back({{"id", id},
                            {"points", points},
                            {"earned", coarse_score(cell.earned)},
                            {"solved", cell.counted() != nullptr && cell.counted()->solved},
                            {"attempts", cell.attempts.size()}});
    }
    return problems;
}

Json own_assignment_json(const Request& request, Instant now) {
    const ParticipantAccess& access = request.participant.value();
    const OnlineAssignment& assignment = *access.assignment;
    const Assignment& rules = assignment.description();
    const Deadline deadline = access.deadline();
    const bool early = access.is_before_opening(now);
    const char* state = early                         ? "not_open"
                        : deadline.closed_at(now)     ? "closed"
                        : deadline.days_late(now) > 0 ? "late"
                                                      : "open";
    const Gradebook book =
        own_gradebook(request, online_attempts(request.api.store, assignment.id, access.person.name));
    return {{"id", assignment.id},
            {"name", rules.name},
            {"state", state},
            {"opens", time_or_null(rules.opens, rules)},
            {"due", time_or_null(deadline.due, rules)},
            {"closes", time_or_null(deadline.closes, rules)},
            {"late_percent_per_day", rules.late_percent_per_day},
            {"partial", rules.partial},
            {"has_scoreboard", rules.scoreboard != ScoreboardKind::None},
            {"total", coarse_score(book.rows.at(0).total)},
            {"problems", early ? Json::array() : own_problems_json(book)}};
}

void show_caller(const Request& request) {
    const Instant now = current_time();
    Json json{{"now", format_iso_time(now)}, {"participant", nullptr}, {"assignment", nullptr}};
    if (request.participant) {
        json["participant"] = request.participant->person.name;
        json["assignment"] = own_assignment_json(request, now);
    }
    request.reply(document_text(json));
}

Json scoreboard_row_json(const Scoreboard::Row& row, bool icpc) {
    Json json{{"participant", row.participant}, {"rank", row.rank}, {"total", row.total}};
    json["penalty_minutes"] = icpc ? Json(row.penalty_minutes) : Json();
    for (const Scoreboard::Cell& cell : row.cells) {
        json["cells"].push_back({{"points", cell.points},
                                 {"solved", cell.solved},
                                 {"attempts", cell.attempts},
                                 {"pending", cell.pending},
                                 {"minute", icpc && cell.solved ? Json(cell.minute) : Json()}});
    }
    return json;
}

/// A frozen one is made without all that came later, so not even the number of attempts shows through. Grades that
/// the teacher has set have no time, and are left out too.
std::string scoreboard_text(Store& store, const OnlineAssignment& assignment, bool frozen) {
    const Assignment& rules = assignment.description();
    BatchManifest manifest = assignment.manifest;
    std::vector<OnlineAttempt> attempts = online_attempts(store, assignment.id);
    if (frozen) {
        std::erase_if(attempts, [&](const OnlineAttempt& attempt) { return attempt.job.received_at >= rules.freeze; });
        manifest.overrides.clear();
        manifest.assignment.value().overrides.clear();
    }
    const Gradebook book = quick_gradebook(store, std::move(manifest), attempts);
    const bool icpc = rules.scoreboard == ScoreboardKind::Icpc;
    Json json{{"rules", icpc ? "icpc" : "points"},
              {"frozen_at", frozen ? time_or_null(rules.freeze, rules) : Json()},
              {"problems", Json::array()},
              {"rows", Json::array()}};
    for (const auto& [id, points] : rules.problems) json["problems"].push_back({{"id", id}, {"points", points}});
    for (const Scoreboard::Row& row : make_scoreboard(book, rules.opens.value_or(assignment.created_at)).rows)
        json["rows"].push_back(scoreboard_row_json(row, icpc));
    return document_text(json);
}

/// A whole class asks for the same scoreboard, so it is made once for each change. Thread-safe.
class Scoreboards {
public:
    std::string text_of(Store& store, const OnlineAssignment& assignment, bool frozen) {
        const JobCounts counts = store.count({.kind = JobKind::Judge, .batch = assignment.id});
        const Jobs jobs{counts.queued + counts.running, counts.done, counts.cancelled};
        const std::lock_guard lock(mutex_);
        if (kept_.size() > max_scoreboards_kept) kept_.clear();
        Kept& kept = kept_[{assignment.id, frozen}];
        const auto start = http::Clock::now();
        if (kept.revision == assignment.revision && (kept.jobs == jobs || start < kept.good_until)) return kept.text;
        kept = {scoreboard_text(store, assignment, frozen), assignment.revision, jobs};
        // A large class's may lag a little, so that making it takes a tenth of the time at most.
        const auto taken = http::Clock::now() - start;
        if (assignment.description().participants.size() > 50) kept.good_until = start + 10 * taken;
        return kept.text;
    }

private:
    using Jobs = std::array<std::uint64_t, 3>;
    struct Kept {
        std::string text;
        std::int64_t revision = -1;
        Jobs jobs{};
        http::Clock::time_point good_until;
    };

    std::mutex mutex_;
    std::map<std::pair<std::string, bool>, Kept> kept_;
};

void show_scoreboard(const Request& request, Scoreboards& scoreboards) {
    Store& store = request.api.store;
    if (!request.participant)
        return request.reply(scoreboards.text_of(store, require_assignment(store, request.id), false));
    const OnlineAssignment& assignment = *request.participant->assignment;
    if (request.id != assignment.id) throw unknown_assignment(request.id);
    request.participant->require_opened();
    const Assignment& rules = assignment.description();
    if (rules.scoreboard == ScoreboardKind::None)
        throw http::Refusal(403, "no_scoreboard", "this assignment has no scoreboard");
    request.reply(scoreboards.text_of(store, assignment, rules.freeze && current_time() >= *rules.freeze));
}

}  // namespace

std::vector<Route> standing_routes() {
    const auto scoreboard = [kept = std::make_shared<Scoreboards>()](const Request& request) {
        show_scoreboard(request, *kept);
    };
    return {
        {"GET", "/api/v1/me", Permission::Participant, show_caller},
        {"GET", "/api/v1/assignments/{id}/scoreboard", Permission::Participant, scoreboard},
    };
}

}  // namespace grader
