// The operator's side of an assignment that people submit to.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/api/assignment_changes.hpp"
#include "grader/api/routes.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/form.hpp"
#include "grader/service/online_attempts.hpp"

namespace grader {
namespace {

Json rejudged_json(const OnlineAttempt& attempt) {
    const auto result = [](const JobSummary& job) {
        return Json{
            {"id", job.id}, {"verdict", to_string(job.verdict.value())}, {"score", job.score}, {"passed", job.passed}};
    };
    return {{"participant", attempt.job.participant},
            {"problem", attempt.job.problem.id},
            {"received_at", format_iso_time(attempt.job.received_at.value())},
            {"before", result(attempt.earlier.value())},
            {"after", result(attempt.job)}};
}

void show_assignment(const Request& request) {
    Store& store = request.api.store;
    const OnlineAssignment assignment = require_assignment(store, request.id);
    const JobCounts counts = store.count({.kind = JobKind::Judge, .batch = assignment.id});
    const std::vector<std::string> holders = store.token_holders(assignment.id);
    const std::set<std::string> linked(holders.begin(), holders.end());
    Json json{{"id", assignment.id},
              {"revision", assignment.revision},
              {"description", assignment.description()},
              {"progress",
               {{"queued", counts.queued},
                {"running", counts.running},
                {"done", counts.done},
                {"cancelled", counts.cancelled}}},
              {"revoked", Json::array()},
              {"changed", Json::array()}};
    for (const Assignment::Person& person : assignment.description().participants) {
        if (!linked.contains(person.name)) json["revoked"].push_back(person.name);
    }
    const auto outcome = [](const JobSummary& job) { return std::tie(job.verdict, job.score); };
    for (const OnlineAttempt& attempt : online_attempts(store, assignment.id)) {
        if (!attempt.earlier) continue;
        const bool credit_moved = assignment.description().partial && attempt.job.passed * attempt.earlier->total !=
                                                                          attempt.earlier->passed * attempt.job.total;
        if (credit_moved || outcome(attempt.job) != outcome(*attempt.earlier))
            json["changed"].push_back(rejudged_json(attempt));
    }
    request.reply(document_text(json));
}

void list_assignments(const Request& request) {
    const std::size_t limit = request.number("limit", 50, 1, 1000);
    const std::vector<BatchRecord> records =
        request.api.store.list_batches(limit + 1, request.parameter("cursor"), true);
    Json rows = Json::array();
    for (const BatchRecord& record : std::span(records).first(std::min(limit, records.size())))
        rows.push_back({{"id", record.id}, {"name", record.name}, {"created_at", utc_timestamp(record.created_at)}});
    const Json next = records.size() > limit ? Json(records[limit - 1].id) : Json();
    request.reply(document_text({{"assignments", std::move(rows)}, {"next_cursor", next}}));
}

/// `change` sets or removes those dates that it has a key for. A new deadline takes the person's own close with it.
void set_personal_dates(Assignment& assignment, const Json& change) {
    const auto given = change.get<Assignment::Person>();
    Assignment::Person& person = require_person(assignment, given.id.empty() ? given.name : given.id);
    if (given.due && given.due < assignment.due) {
        throw InputError("bad_field", fmt::format("an extension cannot end before the assignment is due, at {}",
                                                  format_iso_time(assignment.due.value(), assignment.utc_offset)));
    }
    if (change.contains("due")) person.due = given.due;
    if (change.contains("closes")) person.closes = given.closes;
    if (person.closes) person.closes = std::max(person.closes, person.due);
}

/// The body is a JSON merge patch of the description, but for `participants`.
void change_assignment(const Request& request) {
    Json patch = read_assignment_body(request);
    const Json people = Form::reading(patch).get<std::vector<Assignment::Person>>("participants").empty()
                            ? Json()
                            : patch["participants"];
    patch.erase("participants");
    if (Form::reading(patch).has("problems")) name_problems_in_full(request.api, patch["problems"]);
    const bool untouched = online_attempts(request.api.store, request.id).empty();
    update_assignment(request, request.id, [&](Assignment& assignment) {
        Json merged = assignment;
        merged.merge_patch(patch);
        auto changed = merged.get<Assignment>();
        if (changed.partial != assignment.partial && !untouched) {
            throw InputError("bad_field",
                             "'partial' cannot change once there are attempts, since it decides which tests were run");
        }
        assignment = std::move(changed);
        for (const Json& person : people) set_personal_dates(assignment, person);
        return std::vector<ParticipantToken>();
    });
    show_assignment(request);
}

void delete_assignment(const Request& request) {
    const std::string id = require_assignment(request.api.store, request.id).id;
    if (!request.api.store.delete_empty_batch(id)) {
        throw http::Refusal(409, "assignment_has_attempts",
                            "people have submitted to this assignment, so it is kept until their attempts are pruned");
    }
    request.reply(document_text({{"id", id}}));
}

/// Sent again under the same Idempotency-Key, it goes on where it stopped.
void judge_again(const Request& request) {
    const Api& api = request.api;
    const OnlineAssignment assignment = require_assignment(api.store, request.id);
    const Json body = read_assignment_body(request);
    std::string problem;
    Form::reading(body).optional("problem", problem).refuse_others();
    if (!problem.empty() && assignment.description().problem(problem = api.service.find_problem(problem)) == nullptr)
        throw InputError("bad_field", quote(problem) + " is not one of the assignment's problems");
    const std::string round = request.exchange.request().header("Idempotency-Key").value_or(new_id());
    std::size_t queued = 0;
    Json refused = Json::array();
    for (const auto& [job, earlier, outdated] : online_attempts(api.store, assignment.id)) {
        if (!problem.empty() && job.problem.id != problem) continue;
        try {
            api.service.enqueue({.job = api.store.request_of(job.id).value().job, .received_at = job.received_at},
                                Hasher("judging again 1").add(round, job.path).hex());
            ++queued;
        } catch (const InputError& error) {
            refused.push_back({{"id", job.id}, {"participant", job.participant}, {"reason", error.what()}});
        }
    }
    request.reply(document_text({{"id", assignment.id}, {"queued", queued}, {"refused", std::move(refused)}}), 202);
}

}  // namespace

std::vector<Route> assignment_routes() {
    return {
        {"GET", "/api/v1/assignments", Permission::Operator, list_assignments, {"cursor", "limit"}},
        {"GET", "/api/v1/assignments/{id}", Permission::Operator, show_assignment},
        {"PATCH", "/api/v1/assignments/{id}", Permission::Operator, change_assignment},
        {"DELETE", "/api/v1/assignments/{id}", Permission::Operator, delete_assignment},
        {"POST", "/api/v1/assignments/{id}/rejudge", Permission::Operator, judge_again},
    };
}

}  // namespace grader
