#include <nlohmann/json.hpp>

#include "grader/api/routes.hpp"
#include "grader/base/files.hpp"
#include "grader/report/html_template.hpp"
#include "grader/report/problem_json.hpp"
#include "grader/report/statement_html.hpp"

namespace grader {
namespace {

constexpr std::size_t max_statement_file_bytes = 64 * MiB;

void list_problems(const Request& request) {
    request.reply(json_text(problems_document(request.api.catalog.list())));
}

void show_problem(const Request& request) {
    Json json = problem_document(*request.api.service.load(request.id), request.parameter("language", "en"));
    if (Json& statement = json["statement"]; !statement.is_null()) {
        const std::string text = statement["text"].is_null() ? "" : statement["text"].get<std::string>();
        const fs::path file = statement["path"].get<std::string>();
        statement["html"] = statement["text"].is_null()   ? Json()
                            : statement["format"] == "md" ? Json(markdown_to_safe_html(text, file.parent_path()))
                                                          : Json("<pre>" + html_text(text) + "</pre>");
    }
    request.reply(json_text(json));
}

/// Always as a download: an HTML statement must never run as a page of the daemon's own.
void send_statement(const Request& request) {
    const std::shared_ptr<const Problem> problem = request.api.service.load(request.id);
    const Json statement = problem_document(*problem, request.parameter("language", "en")).at("statement");
    if (statement.is_null()) throw http::Refusal(404, "no_statement", "problem " + problem->id + " has no statement");
    const std::string format = statement.at("format");
    request.exchange.respond({200, format == "pdf" ? "application/pdf" : "application/octet-stream",
                              read_file(statement.at("path").get<std::string>(), max_statement_file_bytes),
                              as_attachment("statement." + format)});
}

}  // namespace

std::vector<Route> problem_routes() {
    return {
        {"GET", "/api/v1/problems", Permission::Operator, list_problems},
        {"GET", "/api/v1/problems/{id}", Permission::Operator, show_problem, {"language"}},
        {"GET", "/api/v1/problems/{id}/statement", Permission::Operator, send_statement, {"language"}},
    };
}

}  // namespace grader
