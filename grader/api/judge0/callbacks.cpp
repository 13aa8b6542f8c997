#include "grader/api/judge0/callbacks.hpp"

#include <fmt/core.h>

#include "grader/api/judge0/result.hpp"
#include "grader/api/judge0/submission.hpp"
#include "grader/base/log.hpp"
#include "grader/base/pause.hpp"
#include "grader/base/text.hpp"
#include "grader/http/client.hpp"

namespace grader::judge0 {
namespace {

constexpr int callback_senders = 4;
constexpr std::size_t max_callback_url_bytes = 2 * KiB;

/// Why it failed; empty if it did not. A redirection is not followed, since it could lead to any host.
std::string put_once(const CallbackTarget& target, const std::string& body, const std::stop_token& stop) try {
    std::stop_source give_up;
    const std::stop_callback forward(stop, [&] { give_up.request_stop(); });
    const std::jthread timer([&](const std::stop_token& done) {
        if (pause_for(callback_timeout, done)) give_up.request_stop();
    });
    const http::Call call{"PUT", target.path, {{"Content-Type", "application/json"}}, body, [](std::string_view) {}};
    const int status = http::Client(target.server, give_up.get_token()).call(call).status;
    return status < 300 ? "" : fmt::format("it answered {}", status);
} catch (const Interrupted&) {
    return "it did not answer in time";
} catch (const Error& error) {
    return error.what();
}

}  // namespace

CallbackTarget check_callback(const std::string& url, const std::vector<http::Address>& allowed) {
    if (allowed.empty()) throw InvalidField("callback_url", "setting callback is not allowed");
    const std::string sent = url.substr(0, url.find('#'));
    const std::size_t path = std::min(sent.find_first_of("/?", sent.find("://") + 3), sent.size());
    const std::optional<http::Url> server = http::parse_url(sent.substr(0, path));
    if (!server || url.size() > max_callback_url_bytes ||
        std::ranges::any_of(url, [](char c) { return c <= ' ' || c > '~'; })) {
        throw InvalidField("callback_url", "is not an http or https URL without a user name");
    }
    const auto admits = [&](const http::Address& host) {
        return host.host == server->address.host && (host.port == 0 || host.port == server->address.port);
    };
    if (std::ranges::none_of(allowed, admits)) {
        throw InvalidField("callback_url", "setting callback is not allowed for " + server->address.text());
    }
    return {*server, (sent.substr(path).starts_with('/') ? "" : "/") + sent.substr(path)};
}

Callbacks::Callbacks(Store& store, std::vector<http::Address> allowed) : store_(store), allowed_(std::move(allowed)) {
    if (allowed_.empty()) return;
    add_unfinished();
    for (int i = 0; i < callback_senders; ++i)
        senders_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void Callbacks::add_unfinished() try {
    const JobFilter unfinished{.statuses = {JobStatus::Queued, JobStatus::Running}, .kind = JobKind::Run};
    JobPage page;
    do {
        page = store_.list(unfinished, page.next, 1000);
        for (const JobSummary& job : page.jobs) add(job.id);
    } while (!page.next.empty());
} catch (const Error& error) {
    log::warn(fmt::format("the callbacks of earlier submissions may not be sent: {}", error.what()));
}

void Callbacks::add(const std::string& id) {
    // Every tenth poll makes up for a notification that was lost.
    auto subscription = store_.watch(id, [this, id, polls = 0U](StoreChange::Kind kind) mutable {
        if (kind == StoreChange::Kind::Finished || (kind == StoreChange::Kind::Unknown && ++polls % 10 == 0))
            mark_due(id);
    });
    {
        const std::lock_guard lock(mutex_);
        watched_[id].swap(subscription);
    }
    mark_due(id);
}

void Callbacks::mark_due(const std::string& id) {
    const std::lock_guard lock(mutex_);
    due_.insert(id);
    changed_.notify_one();
}

void Callbacks::work(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        if (!changed_.wait(lock, stop, [this] { return !due_.empty(); })) return;
        const std::string id = due_.extract(due_.begin()).value();
        lock.unlock();
        try {
            send_if_ended(id, stop);
        } catch (const std::exception& error) {
            log::warn(fmt::format("the callback of job {} was not sent: {}", id, error.what()));
        }
    }
}

void Callbacks::send_if_ended(const std::string& id, const std::stop_token& stop) {
    const std::optional<Submission> submission = Submission::find(store_, id);
    if (submission && !submission->stored.summary.finished_at) return;
    std::unique_lock lock(mutex_);
    auto entry = watched_.extract(id);
    lock.unlock();
    if (!entry || !submission || submission->stored.summary.status == JobStatus::Cancelled) return;
    const Json url = submission->request().at("callback_url");
    if (url.is_null()) return;

    const CallbackTarget target = check_callback(url, allowed_);
    const std::string body = json_text(submission->json(chosen_fields(""), true));
    for (int tries = 1;; ++tries) {
        const std::string failure = put_once(target, body, stop);
        if (failure.empty()) return;
        if (tries == callback_tries || !pause_for(tries * std::chrono::milliseconds(200), stop)) {
            throw Error("callback_failed", target.server.text() + ": " + failure);
        }
    }
}

}  // namespace grader::judge0
