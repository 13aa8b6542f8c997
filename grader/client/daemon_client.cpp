#include "grader/client/daemon_client.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <thread>

#include "grader/base/identifiers.hpp"
#include "grader/base/log.hpp"
#include "grader/base/pause.hpp"
#include "grader/base/text.hpp"
#include "grader/client/event_stream.hpp"
#include "grader/client/submission_json.hpp"
#include "grader/client/token.hpp"

namespace grader {
namespace {

constexpr auto outage_patience = std::chrono::seconds(60);
constexpr auto retry_pause = std::chrono::milliseconds(500);

http::Url daemon_url(const std::string& text, bool own_token) {
    std::optional<http::Url> url = http::parse_url(text.find("://") == std::string::npos ? "http://" + text : text);
    if (!url) throw InputError("usage", "--server must be a URL such as http://127.0.0.1:7410, with no user or query");
    if (!own_token) return *url;
    if (const auto own = find_own_daemon(url->address); own && !url->tls) return {false, *own, url->path};
    try {
        if (url->address.is_loopback()) http::Client(*url, {}).check_reachable();
    } catch (const http::ConnectionLost& lost) {
        throw Error("server_unreachable",
                    "cannot reach " + url->text() + ": " + lost.what() + "; is 'grader serve' running?");
    }
    throw InputError("token_needed", "give the token of " + url->text() +
                                         " with --token-file; yours goes only to a daemon that you started here");
}

[[noreturn]] void throw_refusal(const http::Response& response, const http::Url& url) {
    std::string code = "server_failed";
    std::string message = url.text() + " answered with status " + std::to_string(response.status);
    try {
        const Json error = Json::parse(response.body).at("error");
        message = error.at("message").get<std::string>();
        code = error.at("code").get<std::string>();
    } catch (const Json::exception&) {
        throw Error(code, message + ", and not as a grader daemon does");
    }
    if (response.status < 500) throw InputError(code, message);
    throw Error(code, message);
}

template <typename Read>
auto reading_answer(const Read& read) {
    try {
        return read();
    } catch (const Json::exception& error) {
        throw Error("server_failed", std::string("the server's answer is not a grader daemon's: ") + error.what());
    }
}

void pass_on_progress(std::string_view event, const Json& data, const ProgressListener& listener) {
    if (event == "preparing") {
        listener({Progress::Kind::Preparing, data.at("done"), data.at("total")});
    } else if (event == "compiling") {
        listener({Progress::Kind::Compiling});
    } else if (event == "compile") {
        const CompileResult compile = data.is_null() ? CompileResult() : compile_from_json(data);
        listener({.kind = Progress::Kind::Compiled, .compile = data.is_null() ? nullptr : &compile});
    } else if (event == "test") {
        const TestResult test = test_from_json(data);
        listener({.kind = Progress::Kind::Tested, .done = data.at("number"), .total = data.at("total"), .test = &test});
    }
}

}  // namespace

DaemonClient::DaemonClient(const std::string& url, const fs::path& token_file, const std::stop_token& stop)
    : stop_(stop),
      own_token_(token_file.empty()),
      http_(daemon_url(url, own_token_), stop),
      token_(read_token(own_token_ ? own_token_file() : token_file)) {}

http::Response DaemonClient::send_once(http::Client& http, http::Call call) {
    // Once the user's daemon has gone, anyone may have taken its port.
    if (own_token_ && !find_own_daemon(http.url().address)) throw http::ConnectionLost("the daemon has stopped");
    call.headers.emplace_back("Authorization", "Bearer " + token_);
    if (call.method == "POST") call.headers.emplace_back("Content-Type", "application/json");
    return http.call(call);
}

std::string DaemonClient::send(const http::Call& call, const std::function<bool()>& restart) {
    std::optional<http::Clock::time_point> deadline;
    const auto may_try_again = [&] {
        if (!deadline) deadline = http::Clock::now() + outage_patience;
        return has_answered_ && http::Clock::now() < *deadline && (!restart || restart());
    };
    http::Call watched = call;
    if (call.sink) {
        watched.sink = [&](std::string_view piece) {
            deadline.reset();
            call.sink(piece);
        };
    }
    do {
        try {
            http::Response response = send_once(http_, watched);
            if (response.status / 100 == 2) {
                has_answered_ = true;
                return std::move(response.body);
            }
            const bool away = response.status >= 502 && response.status <= 504;
            if (response.status != 429 && !(away && may_try_again())) throw_refusal(response, http_.url());
        } catch (const http::ConnectionLost& lost) {
            throw_if_stopped(stop_);
            if (!may_try_again()) {
                throw Error("server_unreachable", "cannot reach " + http_.url().text() + ": " + lost.what());
            }
        }
    } while (pause_for(retry_pause, stop_));
    throw Interrupted();
}

std::string DaemonClient::get(const std::string& target) {
    return send({.target = target});
}

std::string DaemonClient::post(const std::string& target, std::string_view json) {
    return send({.method = "POST", .target = target, .body = json});
}

void DaemonClient::download(const std::string& target, const TextSink& sink) {
    bool begun = false;
    const auto keep = [&](std::string_view piece) {
        begun = true;
        sink(piece);
    };
    send({.target = target, .sink = keep}, [&] { return !begun; });
}

void DaemonClient::cancel(const std::string& target) noexcept {
    try {
        std::stop_source give_up;
        const std::jthread timer([&](const std::stop_token& done) {
            if (pause_for(std::chrono::seconds(3), done)) give_up.request_stop();
        });
        http::Client http(http_.url(), give_up.get_token());
        send_once(http, {.method = "DELETE", .target = target});
    } catch (const std::exception& error) {
        log::warn(std::string("the daemon could not be told to cancel: ") + error.what());
    }
}

std::string DaemonClient::submit(const Submission& submission) {
    const std::string body = json_text(to_json(submission));
    const std::string answer = send({"POST", "/api/v1/submissions", {{"Idempotency-Key", random_hex(16)}}, body});
    return reading_answer([&] { return Json::parse(answer).at("id").get<std::string>(); });
}

Report DaemonClient::follow(const std::string& id, const ProgressListener& listener) {
    Json finished;
    std::string notice;
    const auto on_event = [&](std::string_view event, std::string_view text) {
        Json data = Json::parse(text);
        if (event == "status" && data.contains("message") && data["message"] != notice) {
            log::warn(notice = data["message"].get<std::string>());
        }
        if (listener) pass_on_progress(event, data, listener);
        if (event == "done") finished = std::move(data);
    };
    return reading_answer([&] {
        // A daemon that is stopping ends its streams early.
        while (finished.is_null()) {
            EventStreamParser parser(on_event);
            const auto restart = [&] {
                parser = EventStreamParser(on_event);
                return true;
            };
            const std::string target = "/api/v1/submissions/" + http::percent_encode(id) + "/events";
            send({.target = target, .sink = [&](std::string_view piece) { parser.feed(piece); }}, restart);
            if (finished.is_null() && !pause_for(retry_pause, stop_)) throw Interrupted();
        }
        if (finished.at("report").is_null()) throw Error("cancelled", "the submission was cancelled at the daemon");
        return report_from_json(finished.at("report"));
    });
}

Report DaemonClient::judge(const Submission& submission, const ProgressListener& listener) {
    const std::string id = submit(submission);
    try {
        return follow(id, listener);
    } catch (const Interrupted&) {
        cancel("/api/v1/submissions/" + http::percent_encode(id));
        throw;
    }
}

void DaemonClient::export_results(http::Fields filter, OutputFormat format, const TextSink& sink) {
    filter.emplace_back("format", to_string(format));
    download("/api/v1/export" + http::query_text(filter), sink);
}

std::vector<std::string> DaemonClient::problem_ids() {
    return reading_answer([&] {
        const Json list = Json::parse(get("/api/v1/problems"));
        std::vector<std::string> ids;
        for (const Json& problem : list.at("problems")) ids.push_back(problem.at("id").get<std::string>());
        return ids;
    });
}

std::optional<std::string> DaemonClient::first_known_problem(const std::vector<std::string>& candidates) {
    const std::vector<std::string> ids = problem_ids();
    for (const std::string& candidate : candidates) {
        if (std::ranges::count(ids, candidate) > 0) return candidate;
        const auto has_type = [&](const std::string& id) { return id.ends_with("/" + candidate); };
        if (std::ranges::count_if(ids, has_type) == 1) return *std::ranges::find_if(ids, has_type);
    }
    return std::nullopt;
}

std::vector<DaemonClient::ListedBatch> DaemonClient::batches() {
    return reading_answer([&] {
        std::vector<ListedBatch> found;
        for (Json cursor = ""; !cursor.is_null();) {
            const Json page =
                Json::parse(get("/api/v1/batches" + http::query_text({{"limit", "100"}, {"cursor", cursor}})));
            for (const Json& batch : page.at("batches"))
                found.push_back({batch.at("id"), batch.at("name"), batch.at("created_at")});
            cursor = page.at("next_cursor");
        }
        return found;
    });
}

}  // namespace grader
