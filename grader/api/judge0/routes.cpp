// Judge0 CE 1.13's routes, with its statuses and its shape of an error.
#include <fmt/core.h>
#include <sys/utsname.h>

#include "grader/api/judge0/result.hpp"
#include "grader/api/judge0/submission.hpp"
#include "grader/api/request_handler.hpp"
#include "grader/api/routes.hpp"
#include "grader/base/host.hpp"
#include "grader/base/text.hpp"

namespace grader::judge0 {
namespace {

constexpr std::size_t max_body_values = 2000;

/// Clients choose their language ids by it.
constexpr const char* api_version = "1.13.1";

struct NotFound : std::exception {};

Json language_json(const Api& api, const LanguageId& row) {
    return {{"id", row.id},
            {"name", row.language.empty() ? "Multi-file program" : api.languages.by_id(row.language).name}};
}

/// How a request wants its submissions shown.
struct Presentation {
    explicit Presentation(const Request& request)
        : api(request.api),
          fields(chosen_fields(request.parameter("fields"))),
          base64(request.flag("base64_encoded")) {}

    [[nodiscard]] Json of(const Submission& submission) const {
        Json json = submission.json(fields, base64);
        if (json.contains("language")) json["language"] = language_json(api, *find_language(json["language"]["id"]));
        return json;
    }

    const Api& api;
    std::vector<std::string> fields;
    bool base64;
};

/// JSON, or the fields of a form.
Json read_submission_body(const Request& request) {
    const std::string body = request.exchange.read_body(max_body_bytes);
    const std::string type = request.exchange.request().header("Content-Type").value_or("");
    if (!type.starts_with("application/x-www-form-urlencoded") || trim(body).starts_with('{')) {
        return parse_untrusted_json(body, max_body_values);
    }
    if (std::ranges::count(body, '&') > 256) throw InputError("malformed_request", "the form has more than 256 fields");
    Json form = Json::object();
    for (auto& [name, value] : http::parse_query(body)) form[name] = std::move(value);
    return form;
}

/// The job's id. Throws InvalidField if the submission is at fault.
std::string enqueue(Api& api, const Json& submission, bool base64) {
    Job job = job_of(submission, base64, api.settings);
    const bool multi_file = std::get<RunTask>(job.task).judge0->scripted;
    try {
        std::string id = api.service.enqueue({std::move(job)}, "").id;
        if (const Json url = submission.value("callback_url", Json());
            url.is_string() && !url.get<std::string>().empty())
            api.callbacks.add(id);
        return id;
    } catch (const InputError& error) {
        throw InvalidField(error.code() == "not_compiled"    ? "compiler_options"
                           : error.code() == "run_too_large" ? "stdin"
                           : multi_file                      ? "additional_files"
                                                             : "source_code",
                           error.what());
    }
}

Submission require_submission(const Request& request) {
    if (auto submission = Submission::find(request.api.store, id_of(request.id))) return std::move(*submission);
    throw NotFound();
}

void require_batch_size(std::size_t size) {
    if (size == 0) throw InputError("bad_field", "there should be at least one submission in a batch");
    if (size <= max_batch_size) return;
    throw InputError("bad_field", fmt::format("number of submissions in a batch should be less than or equal to {}",
                                              max_batch_size));
}

void create_one(const Request& request) {
    const Presentation presentation(request);
    const bool wait = request.flag("wait");
    const std::string id = enqueue(request.api, read_submission_body(request), presentation.base64);
    Json answer{{"token", token_of(id)}};
    try {
        const auto ended = wait && await_end(request, id) ? Submission::find(request.api.store, id) : std::nullopt;
        if (ended) answer = presentation.of(*ended);
    } catch (const Error& error) {
        answer["error"] = refusal_for(error).what();
    }
    request.reply(json_text(answer), 201);
}

/// If the queue fills part-way, the batch is refused whole.
void create_many(const Request& request) {
    const bool base64 = request.flag("base64_encoded");
    Json body = read_submission_body(request);
    const Json submissions = body.is_object() ? std::move(body["submissions"]) : Json();
    require_batch_size(submissions.is_array() ? submissions.size() : 0);
    std::vector<std::string> ids;
    Json answers = Json::array();
    for (const Json& submission : submissions) {
        try {
            ids.push_back(enqueue(request.api, submission, base64));
            answers.push_back({{"token", token_of(ids.back())}});
        } catch (const InvalidField& invalid) {
            answers.push_back(invalid.json());
        } catch (const QueueFull&) {
            for (const std::string& id : ids) request.api.service.cancel(id);
            throw;
        }
    }
    request.reply(json_text(answers), ids.empty() ? 422 : 201);
}

void show_one(const Request& request) {
    request.reply(json_text(Presentation(request).of(require_submission(request))));
}

void show_many(const Request& request) {
    const Presentation presentation(request);
    const Words tokens = split_words(replace_all(request.parameter("tokens"), ",", " "));
    require_batch_size(tokens.size());
    Json rows = Json::array();
    for (const std::string& token : tokens) {
        const std::optional<Submission> submission = Submission::find(request.api.store, id_of(token));
        rows.push_back(submission ? presentation.of(*submission) : Json());
    }
    request.reply(json_text({{"submissions", std::move(rows)}}));
}

void delete_one(const Request& request) {
    Presentation presentation(request);
    presentation.base64 = true;  // Nothing can then keep the client from its last look.
    const Submission submission = require_submission(request);
    const JobSummary& job = submission.stored.summary;
    if (!job.finished_at) {
        const std::size_t index = job.status == JobStatus::Queued ? 0 : 1;
        throw InputError("unfinished", fmt::format("submission cannot be deleted because its status is {} ({})",
                                                   index + 1, status_names.at(index)));
    }
    request.api.store.delete_run(job.id);
    request.reply(json_text(presentation.of(submission)));
}

Json all_languages(const Request& request) {
    Json rows = Json::array();
    for (const LanguageId& row : language_ids) rows.push_back(language_json(request.api, row));
    return rows;
}

Json one_language(const Request& request) {
    if (request.id == "all") {
        Json rows = all_languages(request);
        for (Json& row : rows) row["is_archived"] = false;
        return rows;
    }
    const LanguageId* row = find_language(parse_integer<int>(request.id).value_or(0));
    if (row == nullptr) throw NotFound();
    Json json = language_json(request.api, *row);
    json.update({{"is_archived", false}, {"source_file", text_or_null(std::string(row->file))}});
    return json;
}

Json all_statuses(const Request& /*request*/) {
    Json rows = Json::array();
    for (std::size_t id = 1; id <= status_names.size(); ++id) rows.push_back(status_json(id));
    return rows;
}

Json about(const Request& /*request*/) {
    return {{"version", api_version}, {"homepage", ""}, {"source_code", ""}, {"maintainer", "grader"}};
}

Json system_info(const Request& /*request*/) {
    utsname system{};
    uname(&system);
    return {{"Architecture", std::string(system.machine)}, {"CPU(s)", std::to_string(usable_cpus())}};
}

/// One of Judge0's workers is one of our slots.
Json workers(const Request& request) {
    const QueueStatus queue = request.api.store.queue_status();
    std::uint64_t slots = 0;
    for (const WorkerStatus& worker : queue.workers) slots += worker.info.slots;
    const std::uint64_t working = std::min(slots, queue.running);
    const Json row{{"queue", api_version},    {"size", queue.queued}, {"available", slots},
                   {"idle", slots - working}, {"working", working},   {"paused", 0}};
    return Json::array({row});
}

Route route(const char* method, const std::string& path, const std::function<void(const Request&)>& handler) {
    const auto translated = [handler](const Request& request) {
        const auto refuse = [&](const http::Refusal& refusal) {
            request.reply(json_text({{"error", refusal.what()}}), refusal.status(), refusal.headers());
        };
        try {
            handler(request);
        } catch (const InvalidField& invalid) {
            request.reply(json_text(invalid.json()), 422);
        } catch (const NotFound&) {
            refuse(http::Refusal(404, "not_found", "Not Found"));
        } catch (const QueueFull&) {
            refuse(http::Refusal(503, "queue_full", "queue is full", {{"Retry-After", "1"}}));
        } catch (const InputError& error) {
            refuse(refusal_for(error));
        }
    };
    return {method, "/judge0" + path, Permission::Judge0Client, translated};
}

Route document(const std::string& path, const std::function<Json(const Request&)>& make) {
    return route("GET", path, [make](const Request& request) { request.reply(json_text(make(request))); });
}

}  // namespace
}  // namespace grader::judge0

namespace grader {

std::vector<Route> judge0_routes() {
    using judge0::document;
    using judge0::route;
    return {route("POST", "/submissions", judge0::create_one),
            route("POST", "/submissions/batch", judge0::create_many),
            route("GET", "/submissions/batch", judge0::show_many),
            route("GET", "/submissions/{id}", judge0::show_one),
            route("DELETE", "/submissions/{id}", judge0::delete_one),
            document("/languages", judge0::all_languages),
            document("/languages/{id}", judge0::one_language),
            document("/statuses", judge0::all_statuses),
            document("/about", judge0::about),
            document("/config_info", [](const Request& request) { return judge0::config_info(request.api.settings); }),
            document("/system_info", judge0::system_info),
            document("/workers", judge0::workers)};
}

}  // namespace grader
