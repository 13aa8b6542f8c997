#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/api/routes.hpp"
#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/report/problem_json.hpp"
#include "grader/report/statement/files.hpp"

namespace grader {
namespace {

constexpr std::size_t max_statement_file_bytes = 64 * MiB;

std::shared_ptr<const Problem> named_problem(const Request& request) {
    return request.api.service.load(request.participant ? request.participant->require_problem(request.id)
                                                        : request.id);
}

std::vector<ProblemSummary> problems_for(const Api& api, const ParticipantAccess& participant) {
    participant.require_opened();
    std::vector<ProblemSummary> problems;
    for (const auto& [id, points] : participant.assignment->description().problems) {
        ProblemSummary& summary = problems.emplace_back(ProblemSummary{id, id, "unknown"});
        try {
            summary.name = api.service.load(id)->name;
        } catch (const InputError&) {
            summary.fault = "it cannot be read just now";
        }
    }
    return problems;
}

/// Takes out what may name a secret test, and what the setter did not write for contestants, such as comments.
void hide_from_participant(Json& problem) {
    problem["warnings"] = Json::array();
    for (std::size_t i = 0; i < problem["groups"].size(); ++i) problem["groups"][i]["name"] = std::to_string(i + 1);
    if (Json& statement = problem["statement"]; !statement.is_null())
        statement.update({{"path", ""}, {"text", nullptr}});
}

void list_problems(const Request& request) {
    const Api& api = request.api;
    request.reply(json_text(
        problems_document(request.participant ? problems_for(api, *request.participant) : api.catalog.list())));
}

void show_problem(const Request& request) {
    Problem problem = *named_problem(request);
    if (const std::optional<Duration> derived = request.api.service.derived_time_limit(problem)) {
        problem.limits.cpu = *derived;
        problem.derived_time_limit.reset();
    }
    Json json = problem_document(problem, request.parameter("language", "en"));
    if (request.participant) hide_from_participant(json);
    request.reply(json_text(json));
}

/// Always as a download: an HTML statement must never run as a page of the daemon's own.
void send_statement(const Request& request) {
    const std::shared_ptr<const Problem> problem = named_problem(request);
    const Json statement = problem_document(*problem, request.parameter("language", "en")).at("statement");
    if (statement.is_null()) throw http::Refusal(404, "no_statement", "problem " + problem->id + " has no statement");
    const std::string format = statement.at("format");
    if (request.participant && format != "pdf")
        throw http::Refusal(403, "forbidden", "a participant cannot read a statement's source");
    request.exchange.respond({200, format == "pdf" ? "application/pdf" : "application/octet-stream",
                              read_file(statement.at("path").get<std::string>(), max_statement_file_bytes),
                              as_attachment("statement." + format)});
}

void send_attachment(const Request& request) {
    const std::shared_ptr<const Problem> problem = named_problem(request);
    const std::string name = request.parameter("name");
    const auto file = std::ranges::find(problem->attachments, name,
                                        [&](const fs::path& each) { return attachment_name(*problem, each); });
    if (file == problem->attachments.end())
        throw http::Refusal(404, "no_attachment", "problem " + problem->id + " has no attachment " + quote(name));
    request.exchange.respond({200,
                              "application/octet-stream",
                              read_file(*file, max_statement_file_bytes),
                              {{"Content-Disposition", "attachment"}}});
}

}  // namespace

std::vector<Route> problem_routes() {
    return {
        {"GET", "/api/v1/problems", Permission::Participant, list_problems},
        {"GET", "/api/v1/problems/{id}", Permission::Participant, show_problem, {"language"}},
        {"GET", "/api/v1/problems/{id}/statement", Permission::Participant, send_statement, {"language"}},
        {"GET", "/api/v1/problems/{id}/attachment", Permission::Participant, send_attachment, {"name"}},
    };
}

}  // namespace grader
