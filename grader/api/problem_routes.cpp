#include <nlohmann/json.hpp>

#include "grader/api/routes.hpp"
#include "grader/base/files.hpp"
#include "grader/report/html_template.hpp"
#include "grader/report/problem_json.hpp"
#include "grader/report/statement_html.hpp"

namespace grader {
namespace {

constexpr std::size_t max_statement_file_bytes = 64 * MiB;

Json problem_asked_for(const RoutedRequest& request, const Problem& problem) {
    const std::string language = request.parameter("language");
    return problem_document(problem, language.empty() ? "en" : language);
}

void show_problem(const RoutedRequest& request, const Admission& admission) {
    Json json = problem_asked_for(request, *admission.load(request.id));
    if (Json& statement = json["statement"]; !statement.is_null()) {
        const std::string text = statement["text"].is_null() ? "" : statement["text"].get<std::string>();
        const fs::path file = statement["path"].get<std::string>();
        statement["html"] = statement["text"].is_null()   ? Json()
                            : statement["format"] == "md" ? Json(markdown_to_safe_html(text, file.parent_path()))
                                                          : Json("<pre>" + html_text(text) + "</pre>");
    }
    request.reply(200, json_text(json));
}

/// Always as a download: an HTML statement must never run as a page of the daemon's own.
void send_statement(const RoutedRequest& request, const Admission& admission) {
    const std::shared_ptr<const Problem> problem = admission.load(request.id);
    const Json statement = problem_asked_for(request, *problem).at("statement");
    if (statement.is_null()) throw http::Refusal(404, "no_statement", "problem " + problem->id + " has no statement");
    const std::string format = statement.at("format");
    request.exchange.respond({200,
                              format == "pdf" ? "application/pdf" : "application/octet-stream",
                              read_file(statement.at("path").get<std::string>(), max_statement_file_bytes),
                              {{"Content-Disposition", "attachment; filename=\"statement." + format + "\""}}});
}

}  // namespace

void add_problem_routes(Router& router, const Catalog& catalog, const Admission& admission) {
    router.add("GET", "/api/v1/problems", {},
               [&](const RoutedRequest& request) { request.reply(200, json_text(problems_document(catalog.list()))); });
    router.add("GET", "/api/v1/problems/{id}", {"language"},
               [&](const RoutedRequest& request) { show_problem(request, admission); });
    router.add("GET", "/api/v1/problems/{id}/statement", {"language"},
               [&](const RoutedRequest& request) { send_statement(request, admission); });
}

}  // namespace grader
