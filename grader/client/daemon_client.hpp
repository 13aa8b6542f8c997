#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <vector>

#include "grader/codec/form.hpp"
#include "grader/http/client.hpp"
#include "grader/report/export.hpp"

namespace grader {

/// As in "/api/v1/batches/week%201".
std::string api_path(const char* route, const std::string& id = "");

/// Returns what `read` makes of an answer. Throws Error("server_failed") if that is not a grader daemon's.
template <typename Read>
auto read_answer(std::string_view answer, const Read& read) {
    return reading_own("server_failed", "the daemon's answer", [&] { return read(Json::parse(answer)); });
}

/// Calls a daemon's routes. Thread-safe.
///
/// A refusal is thrown with the daemon's own code, message and scope. A
/// daemon that cannot be reached is Error("server_unreachable"). One that has answered before is waited for through a
/// restart, or an absence of its database, for a minute; a full queue is waited for without end.
class DaemonClient {
public:
    /// Without a token file it uses the user's own token, and then calls none but the user's own daemon on loopback.
    DaemonClient(const std::string& url, const fs::path& token_file, const std::stop_token& stop);

    /// `filter` holds the names and values that JobFilter::add takes.
    void export_results(http::Fields filter, OutputFormat format, const TextSink& sink);

    std::vector<std::string> problem_ids();

    /// The id of the first candidate that the daemon has, be it as TYPE/ID.
    std::optional<std::string> first_known_problem(const std::vector<std::string>& candidates);

    /// The rows of GET /api/v1/batches, newest first.
    Json batches();

    /// Where the web page shows a submission.
    [[nodiscard]] std::string page_of(const std::string& id) const {
        return http_.url().text() + "/#/submissions/" + http::percent_encode(id);
    }

    /// Any route, as in get("/api/v1/problems"); these return the body. Encode a user's text with http::percent_encode
    /// or http::query_text. A POST may be repeated, so it must be safe to repeat.
    std::string get(const std::string& target);
    std::string post(const std::string& target, std::string_view json, http::Fields headers = {});
    std::string call(const std::string& method, const std::string& target, std::string_view json = {}) {
        return send({method, target, {}, json});
    }
    void download(const std::string& target, const TextSink& sink);

    /// Passes on an event stream, from its start again after a break, and returns the data of its "done" event.
    std::string follow(const std::string& target, const EventListener& listener);

    /// A short, single try at DELETE that works after an interruption too. A failure is only a warning.
    void cancel(const std::string& target) noexcept;

private:
    /// `restart` is called before each further try, and says whether one can be made.
    std::string send(const http::Call& call, const std::function<bool()>& restart = {});
    http::Response send_once(http::Client& http, http::Call call);

    std::stop_token stop_;
    bool own_token_;
    http::Client http_;
    std::string token_;
    std::atomic<bool> has_answered_ = false;
};

}  // namespace grader
