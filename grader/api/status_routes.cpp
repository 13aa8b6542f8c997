#include <fmt/core.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "grader/api/routes.hpp"
#include "grader/base/files.hpp"
#include "grader/base/host.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

double in_seconds(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

void show_status(const RoutedRequest& request, Store& store) {
    const QueueStatus status = store.queue_status();
    Json json = new_document();
    json["version"] = version();
    json["store"] = store.networked() ? "postgresql" : "sqlite";
    Json& queue = json["queue"];
    queue["queued"] = status.queued;
    queue["running"] = status.running;
    queue["longest_wait_ms"] = status.longest_wait.count() / 1000;
    queue["recent_wait_ms"] = status.recent_wait.count() / 1000;
    Json& unclaimable = queue["unclaimable"] = Json::object();
    for (const auto& [language, count] : status.unclaimable) unclaimable[language] = count;
    Json& workers = json["workers"] = Json::array();
    for (const WorkerStatus& worker : status.workers) {
        Json& row = workers.emplace_back();
        row["name"] = worker.info.name;
        row["slots"] = worker.info.slots;
        row["running"] = worker.running;
        row["languages"] = worker.info.languages;
        row["started_at"] = utc_timestamp(worker.started_at);
        row["seen_at"] = utc_timestamp(worker.seen_at);
    }
    request.reply(200, json_text(json));
}

std::string metric_heading(std::string_view name, std::string_view type, std::string_view help) {
    return fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
}

std::string gauge(std::string_view name, std::string_view help, double value) {
    return metric_heading(name, "gauge", help) + fmt::format("{} {}\n", name, value);
}

std::string queue_metrics(const QueueStatus& status) {
    const auto count = [](std::uint64_t number) { return static_cast<double>(number); };
    std::uint64_t slots = 0;
    std::uint64_t unclaimable = 0;
    for (const WorkerStatus& worker : status.workers) slots += worker.info.slots;
    for (const auto& [language, jobs] : status.unclaimable) unclaimable += jobs;
    return gauge("grader_queue_depth", "Jobs that wait.", count(status.queued)) +
           gauge("grader_jobs_running", "Jobs that are being done.", count(status.running)) +
           gauge("grader_jobs_unclaimable", "Waiting jobs that no live worker can run.", count(unclaimable)) +
           gauge("grader_queue_longest_wait_seconds", "The age of the oldest waiting job.",
                 in_seconds(status.longest_wait)) +
           gauge("grader_queue_recent_wait_seconds", "The mean wait of recent jobs.", in_seconds(status.recent_wait)) +
           gauge("grader_workers", "Live workers.", count(status.workers.size())) +
           gauge("grader_worker_slots", "The slots of all live workers.", count(slots));
}

double resident_bytes() {
    const std::vector<std::string> pages = split_words(try_read_file("/proc/self/statm").value_or(""));
    return pages.size() < 2 ? 0 : std::stod(pages[1]) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

void show_metrics(const RoutedRequest& request, const Router& router, Store& store) {
    std::string text;
    try {
        text = queue_metrics(store.queue_status());
    } catch (const StoreUnavailable&) {
        text = "";
    }
    text += gauge("grader_store_up", "Whether the store answers.", text.empty() ? 0 : 1);
    text += gauge("process_resident_memory_bytes", "This daemon's resident memory.", resident_bytes());
    text += metric_heading("grader_http_requests_total", "counter", "Requests that reached a route of this daemon.");
    for (const Router::Route& route : router.routes()) {
        text += fmt::format("grader_http_requests_total{{method=\"{}\",route=\"{}\"}} {}\n", route.method,
                            route.pattern, route.requests.load());
    }
    request.exchange.respond({200, "text/plain; version=0.0.4; charset=utf-8", text});
}

}  // namespace

void show_health(const RoutedRequest& request) {
    Json json = new_document();
    json["status"] = "ok";
    request.reply(200, json_text(json));
}

void add_status_routes(Router& router, Store& store, const std::stop_token& draining) {
    router.add("GET", "/healthz", {}, show_health);
    router.add("GET", "/readyz", {}, [&store, draining](const RoutedRequest& request) {
        throw_if_stopped(draining);
        store.ping();
        show_health(request);
    });
    router.add("GET", "/metrics", {}, [&](const RoutedRequest& request) { show_metrics(request, router, store); });
    router.add("GET", "/api/v1/status", {}, [&](const RoutedRequest& request) { show_status(request, store); });
}

}  // namespace grader
