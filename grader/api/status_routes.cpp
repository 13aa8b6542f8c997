#include <fmt/core.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "grader/api/routes.hpp"
#include "grader/base/files.hpp"
#include "grader/base/host.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/log.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

void show_status(const Request& request) {
    const QueueStatus status = request.api.store.queue_status();
    Json workers = Json::array();
    for (const WorkerStatus& worker : status.workers) {
        workers.push_back({{"name", worker.info.name},
                           {"slots", worker.info.slots},
                           {"running", worker.running},
                           {"languages", worker.info.languages},
                           {"started_at", utc_timestamp(worker.started_at)},
                           {"seen_at", utc_timestamp(worker.seen_at)}});
    }
    const Json queue{{"queued", status.queued},
                     {"running", status.running},
                     {"longest_wait_ms", status.longest_wait.count() / 1000},
                     {"recent_wait_ms", status.recent_wait.count() / 1000},
                     {"unclaimable", status.unclaimable}};
    request.reply(document_text({{"version", version()},
                                 {"store", request.api.store.networked() ? "postgresql" : "sqlite"},
                                 {"queue", queue},
                                 {"workers", workers}}));
}

std::string metric_heading(std::string_view name, std::string_view type, std::string_view help) {
    return fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
}

std::string gauge(std::string_view name, std::string_view help, auto value) {
    return metric_heading(name, "gauge", help) + fmt::format("{} {}\n", name, value);
}

std::string queue_metrics(const QueueStatus& status) {
    const auto seconds = [](Duration time) { return std::chrono::duration<double>(time).count(); };
    std::uint64_t slots = 0;
    std::uint64_t unclaimable = 0;
    for (const WorkerStatus& worker : status.workers) slots += worker.info.slots;
    for (const auto& [language, jobs] : status.unclaimable) unclaimable += jobs;
    return gauge("grader_queue_depth", "Jobs that wait.", status.queued) +
           gauge("grader_jobs_running", "Jobs that are being done.", status.running) +
           gauge("grader_jobs_unclaimable", "Waiting jobs that no live worker can run.", unclaimable) +
           gauge("grader_queue_longest_wait_seconds", "The oldest waiting job's age.", seconds(status.longest_wait)) +
           gauge("grader_queue_recent_wait_seconds", "The mean wait of recent jobs.", seconds(status.recent_wait)) +
           gauge("grader_workers", "Live workers.", status.workers.size()) +
           gauge("grader_worker_slots", "The slots of all live workers.", slots);
}

std::string result_metrics(Store& store) {
    std::string text = metric_heading("grader_results", "gauge", "Results in the store.");
    for (const auto& [verdict, language, count] : store.count_results()) {
        text += fmt::format("grader_results{{verdict=\"{}\",language={}}} {}\n", verdict, json_text(language), count);
    }
    return text;
}

double resident_bytes() {
    const std::vector<std::string> pages = split_words(try_read_file("/proc/self/statm").value_or(""));
    return pages.size() < 2 ? 0 : std::stod(pages[1]) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

void show_metrics(const Request& request, Memo<std::string>& results) {
    Store& store = request.api.store;
    std::string text;
    bool writable = false;
    try {
        text = queue_metrics(store.queue_status()) + results.get([&] { return result_metrics(store); });
        store.check_writable();
        writable = true;
    } catch (const Error& error) {
        log::debug(error.what());
    }
    text += gauge("grader_store_up", "Whether the store answers.", text.empty() ? 0 : 1);
    text += gauge("grader_store_writable", "Whether the store takes writes.", writable ? 1 : 0);
    text += gauge("process_resident_memory_bytes", "This daemon's resident memory.", resident_bytes());
    text += metric_heading("grader_http_requests_total", "counter",
                           "Requests that reached a route of this daemon, but for participants'.");
    for (const Router::CountedRoute& route : request.api.router.routes()) {
        text += fmt::format("grader_http_requests_total{{method=\"{}\",route=\"{}\"}} {}\n", route.method,
                            route.pattern, route.requests.load());
    }
    request.exchange.respond({200, "text/plain; version=0.0.4; charset=utf-8", text});
}

void show_health(const Request& request) {
    request.reply(document_text({{"status", "ok"}}));
}

void show_readiness(const Request& request) {
    throw_if_stopped(request.api.draining);
    try {
        request.api.store.check_writable();
    } catch (const Error& error) {
        throw StoreUnavailable(error.what());  // Whatever the cause, this daemon can take no job.
    }
    show_health(request);
}

}  // namespace

std::vector<Route> status_routes() {
    const auto metrics = [results = std::make_shared<Memo<std::string>>()](const Request& request) {
        show_metrics(request, *results);
    };
    return {
        {"GET", "/healthz", Permission::Anyone, show_health},
        {"GET", "/readyz", Permission::Anyone, show_readiness},
        {"GET", "/metrics", Permission::Anyone, metrics},
        {"GET", "/api/v1/status", Permission::Operator, show_status},
    };
}

}  // namespace grader
