#include <nlohmann/json.hpp>
#include <set>

#include "grader/api/job_documents.hpp"
#include "grader/api/routes.hpp"
#include "grader/client/event_stream.hpp"
#include "grader/queue/job_events.hpp"

namespace grader {
namespace {

/// Keeps proxies and clients from taking a quiet stream for a dead one.
constexpr auto keep_alive_pause = std::chrono::seconds(10);

/// Turns what the store knows of a job into the events that one client has not had yet.
class JobStory {
public:
    JobStory(Store& store, std::string id) : store_(store), id_(std::move(id)) {}

    [[nodiscard]] bool ended() const { return ended_; }

    std::string news() {
        const std::optional<JobProgress> progress = store_.progress(id_, attempt_, seen_);
        if (!progress || progress->status == JobStatus::Done || progress->status == JobStatus::Cancelled) {
            return ending(require_job(store_, id_));
        }
        Json status;
        status["status"] = to_string(progress->status);
        status["attempt"] = progress->attempt;
        if (progress->unclaimable) status["message"] = unclaimable_message(require_job(store_, id_).summary);
        start_over_for(progress->attempt);
        std::string text;
        if (const std::string now = json_text(status); now != status_) text = event_text("status", status_ = now);
        for (const JobEvent& event : progress->events) text += unless_told(event);
        seen_ += progress->events.size();
        return text;
    }

private:
    void start_over_for(std::int64_t attempt) {
        if (std::exchange(attempt_, attempt) == attempt) return;
        seen_ = 0;
        told_.clear();
    }

    /// The compile is step 0, and each test goes by its number.
    std::string unless_told(const JobEvent& event) {
        if (event.name == "compile" || event.name == "test") {
            const std::size_t step = event.name == "test" ? Json::parse(event.data).at("number").get<std::size_t>() : 0;
            if (!told_.insert(step).second) return "";
        }
        return event_text(event.name, event.data);
    }

    /// The store drops a finished job's events, so the steps that are still owed come from its report.
    std::string ending(const StoredJob& job) {
        std::string text;
        if (!job.report.empty()) {
            start_over_for(job.summary.attempt);
            const Report report = report_from_text(job.report);
            const CompileResult* compile = report.compile ? &*report.compile : nullptr;
            text = unless_told(event_of(Progress{.kind = Progress::Kind::Compiled, .compile = compile}));
            for (std::size_t i = 0; i < report.tests.size(); ++i) {
                if (report.tests[i].verdict == Verdict::Skipped || told_.contains(i + 1)) continue;
                const JobEvent event =
                    event_of(Progress{Progress::Kind::Tested, i + 1, report.tests.size(), nullptr, &report.tests[i]});
                text += event_text(event.name, event.data);
            }
        }
        ended_ = true;
        return text + event_text("done", submission_document(job));
    }

    Store& store_;
    std::string id_;
    std::int64_t attempt_ = 0;
    std::size_t seen_ = 0;
    std::string status_;
    std::set<std::size_t> told_;
    bool ended_ = false;
};

void stream_events(const RoutedRequest& request, Store& store, ChangeFeed& changes, const std::stop_token& closing) {
    Wakeup changed;
    const ChangeFeed::Subscription subscription(changes, request.id, [&](StoreChange::Kind) { changed.ring(); });
    JobStory story(store, request.id);
    http::Exchange& exchange = request.exchange;
    const std::string start = story.news();
    exchange.begin_stream({.content_type = "text/event-stream", .headers = {{"X-Accel-Buffering", "no"}}});
    exchange.send(start);
    auto last_sent = http::Clock::now();
    while (!story.ended() && !closing.stop_requested() && exchange.request().method != "HEAD") {
        changed.wait(std::chrono::seconds(2), closing);
        if (exchange.client_has_left()) return;
        std::string text;
        try {
            text = story.news();
        } catch (const StoreUnavailable&) {
            text = ": the store is unavailable\n\n";
        }
        if (text.empty() && http::Clock::now() - last_sent < keep_alive_pause) continue;
        exchange.send(text.empty() ? ":\n\n" : text);
        last_sent = http::Clock::now();
    }
    exchange.end_stream();
}

}  // namespace

void add_event_route(Router& router, Store& store, ChangeFeed& changes, const std::stop_token& closing) {
    router.add("GET", "/api/v1/submissions/{id}/events", {}, [&store, &changes, closing](const RoutedRequest& request) {
        stream_events(request, store, changes, closing);
    });
}

}  // namespace grader
