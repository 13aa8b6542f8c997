#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/api/job_documents.hpp"
#include "grader/api/routes.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/export_results.hpp"
#include "grader/client/submission_json.hpp"

namespace grader {
namespace {

std::vector<std::string> filter_names_and(std::vector<std::string> others) {
    others.insert(others.begin(), JobFilter::names.begin(), JobFilter::names.end());
    return others;
}

JobFilter filter_of(const RoutedRequest& request) {
    JobFilter filter;
    for (const auto& [name, value] : request.exchange.query()) {
        if (std::ranges::count(JobFilter::names, name) > 0 && !value.empty()) filter.add(name, value);
    }
    return filter;
}

void list_submissions(const RoutedRequest& request, Store& store) {
    JobFilter filter = filter_of(request);
    // Explain jobs repeat a judgement, so they are left out unless asked for.
    if (!filter.kind) filter.kind = JobKind::Judge;
    const JobPage page = store.list(filter, request.parameter("cursor"), request.number("limit", 50, 1, 1000));
    Json json = new_document();
    Json& rows = json["submissions"] = Json::array();
    for (const JobSummary& job : page.jobs) rows.push_back(summary_json(job));
    json["next_cursor"] = page.next.empty() ? Json() : Json(page.next);
    request.reply(200, json_text(json));
}

void cancel_submission(const RoutedRequest& request, Store& store) {
    store.cancel(request.id);
    request.reply(200, submission_document(require_job(store, request.id)));
}

void show_source(const RoutedRequest& request, Store& store) {
    const JobSummary job = require_job(store, request.id).summary;
    const Source source = store.source_of(request.id).value_or(Source());
    Json json = new_document();
    json["name"] = job.submission.name;
    json["language"] = job.submission.language;
    Json& files = json["files"] = source_files_json(source);
    for (std::size_t i = 0; i < source.files.size(); ++i) {
        const std::string& content = source.files[i].content;
        files[i]["text"] = is_native_executable(content) ? Json() : Json(decode_text(content, source.encoding));
    }
    request.reply(200, json_text(json));
}

void send_export(const RoutedRequest& request, Store& store) {
    const std::string name = request.parameter("format");
    const std::optional<OutputFormat> format = parse_output_format(name.empty() ? "json" : name);
    if (!format)
        throw InputError("bad_parameter", "format must be json, jsonl, csv, html or junit, not " + quote(name));
    const JobFilter filter = filter_of(request);
    const std::string disposition = "attachment; filename=\"results" + std::string(extension_of(*format)) + "\"";
    const http::Response head{.content_type = std::string(media_type_of(*format)),
                              .headers = {{"Content-Disposition", disposition}}};
    request.reply_in_pieces(head, [&](const TextSink& sink) { export_results(store, filter, *format, sink); });
}

}  // namespace

StoredJob require_job(Store& store, const std::string& id) {
    std::optional<StoredJob> job = id.find('\0') == std::string::npos ? store.find(id) : std::nullopt;
    if (!job) throw InputError("unknown_submission", "there is no submission " + quote(id));
    return std::move(*job);
}

void add_result_routes(Router& router, Store& store) {
    router.add("GET", "/api/v1/submissions", filter_names_and({"cursor", "limit"}),
               [&](const RoutedRequest& request) { list_submissions(request, store); });
    router.add("GET", "/api/v1/submissions/{id}", {}, [&](const RoutedRequest& request) {
        request.reply(200, submission_document(require_job(store, request.id)));
    });
    router.add("DELETE", "/api/v1/submissions/{id}", {},
               [&](const RoutedRequest& request) { cancel_submission(request, store); });
    router.add("GET", "/api/v1/submissions/{id}/source", {},
               [&](const RoutedRequest& request) { show_source(request, store); });
    router.add("GET", "/api/v1/export", filter_names_and({"format"}),
               [&](const RoutedRequest& request) { send_export(request, store); });
}

}  // namespace grader
