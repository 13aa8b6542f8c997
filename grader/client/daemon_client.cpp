#include "grader/client/daemon_client.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <thread>

#include "grader/base/log.hpp"
#include "grader/base/pause.hpp"
#include "grader/base/text.hpp"
#include "grader/client/token.hpp"
#include "grader/codec/events.hpp"

namespace grader {
namespace {

constexpr auto outage_timeout = std::chrono::seconds(60);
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
    try {
        const Json error = Json::parse(response.body).at("error");
        const Scope scope = error.value("scope", response.status < 500 ? Scope::Request : Scope::Host);
        if (scope == Scope::Host) throw Error(error.at("code"), error.at("message"));
        throw InputError(error.at("code"), error.at("message"), scope);
    } catch (const Json::exception&) {
        throw Error("server_failed", url.text() + " answered with status " + std::to_string(response.status) +
                                         ", and not as a grader daemon does");
    }
}

}  // namespace

std::string api_path(const char* route, const std::string& id) {
    return std::string("/api/v1/") + route + (id.empty() ? "" : "/" + http::percent_encode(id));
}

DaemonClient::DaemonClient(const std::string& url, const fs::path& token_file, const std::stop_token& stop)
    : stop_(stop),
      own_token_(token_file.empty()),
      http_(daemon_url(url, own_token_), stop),
      token_(read_token(own_token_ ? own_token_file() : token_file)) {}

http::Response DaemonClient::send_once(http::Client& http, http::Call call) {
    // Once the user's daemon has gone, anyone may have taken its port.
    if (own_token_ && !find_own_daemon(http.url().address)) throw http::ConnectionLost("the daemon has stopped");
    call.headers.emplace_back("Authorization", "Bearer " + token_);
    if (!call.body.empty()) call.headers.emplace_back("Content-Type", "application/json");
    return http.call(call);
}

std::string DaemonClient::send(const http::Call& call, const std::function<bool()>& restart) {
    std::optional<http::Clock::time_point> deadline;
    const auto may_try_again = [&] {
        if (!deadline) deadline = http::Clock::now() + outage_timeout;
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

std::string DaemonClient::post(const std::string& target, std::string_view json, http::Fields headers) {
    return send({"POST", target, std::move(headers), json});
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

std::string DaemonClient::follow(const std::string& target, const EventListener& listener) {
    std::string last;
    const EventListener pass_on = [&](const JobEvent& event) {
        listener(event);
        if (event.name == "done") last = event.data;
    };
    // A daemon that is stopping ends its streams early.
    do {
        auto reader = event_reader(pass_on);
        send({.target = target, .sink = std::ref(reader)}, [&] { return bool(reader = event_reader(pass_on)); });
        if (!last.empty()) return last;
    } while (pause_for(retry_pause, stop_));
    throw Interrupted();
}

void DaemonClient::export_results(http::Fields filter, OutputFormat format, const TextSink& sink) {
    filter.emplace_back("format", to_string(format));
    download("/api/v1/export" + http::query_text(filter), sink);
}

std::vector<std::string> DaemonClient::problem_ids() {
    return read_answer(get(api_path("problems")), [](const Json& list) {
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

Json DaemonClient::batches() {
    Json rows = Json::array();
    for (Json cursor = ""; !cursor.is_null();) {
        const std::string query = http::query_text({{"limit", "100"}, {"cursor", cursor}});
        read_answer(get(api_path("batches") + query), [&](const Json& page) {
            for (const Json& batch : page.at("batches")) rows.push_back(batch);
            cursor = page.at("next_cursor");
        });
    }
    return rows;
}

}  // namespace grader
