#include "grader/daemon/daemon.hpp"

#include <malloc.h>

#include "grader/api/request_handler.hpp"
#include "grader/api/routes.hpp"
#include "grader/base/log.hpp"
#include "grader/base/pause.hpp"
#include "grader/client/token.hpp"
#include "grader/queue/upkeep.hpp"
#include "grader/queue/worker.hpp"

namespace grader {
namespace {

/// Left alone, the allocator keeps a heap for each of many threads, and keeps large freed bodies in them.
void keep_memory_flat() {
    mallopt(M_ARENA_MAX, 4);
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
}

void await_stop(const std::stop_token& stop) {
    while (pause_for(std::chrono::hours(1), stop)) {
    }
    log::info("stopping once the running jobs are done; a second signal stops at once");
}

/// So that the first person to open the editor does not wait for every toolchain's self-test.
void try_languages_ahead(Engine& engine, const std::stop_token& stop) try {
    for (const Language& language : engine.languages().all()) engine.compiler().status_of(language, stop);
} catch (const std::exception& error) {
    log::debug(std::string("the languages were not all tried: ") + error.what());
}

/// All of a daemon that needs its store, in the order in which it must start.
struct Backend {
    Backend(std::unique_ptr<Store> opened, const DaemonSettings& settings, const Catalog& catalog,
            const Languages& languages, Engine* engine, const std::stop_token& draining, const std::stop_token& closing)
        : store(std::move(opened)),
          upkeep(start_upkeep(*store)),
          expiry(start_expiring_runs(*store, settings.keep_runs)),
          service(*store, catalog, languages, settings, draining, closing),
          api{settings, catalog, languages, *store, service, engine, draining, closing} {
        if (engine == nullptr) return;
        worker.emplace(*store, *engine, settings.worker);
        preparation = std::jthread([this, engine, &catalog, &settings](const std::stop_token& stop) {
            prepare_ahead(*engine, catalog, *store, settings.problems_to_warm, stop);
            if (settings.problems_to_warm > 0) try_languages_ahead(*engine, stop);
        });
    }

    /// Requests are still answered meanwhile, so those who wait for a running job get its result.
    void drain() {
        preparation = {};
        worker.reset();
    }

    std::unique_ptr<Store> store;
    std::jthread upkeep;
    std::jthread expiry;
    QueuedService service;
    Api api;
    std::optional<Worker> worker;
    std::jthread preparation;
};

DaemonAddress address_of(const DaemonSettings& settings, const http::Address& bound, const std::string& token) {
    const http::Url local{false, reachable_address(bound)};
    const http::Url& shown = settings.public_urls.empty() ? local : settings.public_urls[0];
    return {local.text(), settings.token_file.empty() ? own_token_file() : settings.token_file,
            shown.text() + "/#token=" + http::percent_encode(token)};
}

}  // namespace

void run_daemon(const DaemonSettings& settings, const std::function<void(const DaemonAddress&)>& listening,
                const std::stop_token& stop) {
    keep_memory_flat();
    const Catalog catalog(settings.problem_folders);
    const Languages languages = Languages::load();
    const std::string token = settings.token_file.empty() ? obtain_own_token() : read_token(settings.token_file);
    const Guard guard(token, settings.listen, settings.public_urls);
    http::Listener listener = http::listen_on(settings.listen);
    const http::Address bound = listener.address;
    if (!bound.is_loopback()) log::warn("the token crosses the network unencrypted unless TLS is put in front");
    std::unique_ptr<Engine> engine;
    if (settings.worker.slots > 0) engine = std::make_unique<Engine>(settings.worker.slots, settings.worker.isolation);

    std::stop_source closing;
    std::optional<Backend> backend;
    std::atomic<Api*> api = nullptr;
    const auto start_backend = [&](std::unique_ptr<Store> store) {
        if (!store) return;
        backend.emplace(std::move(store), settings, catalog, languages, engine.get(), stop, closing.get_token());
        api = &backend->api;
    };
    start_backend(try_open_store(settings.worker.store));

    http::Service service = api_service(guard, api);
    service.max_connections = settings.max_connections;
    service.timeouts.request = settings.client_timeout;
    service.timeouts.reader = 3 * settings.client_timeout;
    const std::jthread server([&](const std::stop_token& done) {
        const std::stop_callback pass_on(done, [&] { closing.request_stop(); });
        http::serve(std::move(listener), service, closing.get_token());
    });
    std::optional<OwnDaemonMark> mark;
    if (settings.token_file.empty()) mark.emplace(bound);
    listening(address_of(settings, bound, token));

    if (!backend) start_backend(await_store(settings.worker.store, stop));
    await_stop(stop);
    if (backend) backend->drain();
}

void run_worker(const WorkerSettings& settings, const std::stop_token& stop) {
    keep_memory_flat();
    Engine engine(settings.slots, settings.isolation);
    const std::unique_ptr<Store> store = await_store(settings.store, stop);
    if (!store) return;
    const std::jthread upkeep = start_upkeep(*store);
    const Worker worker(*store, engine, settings);
    await_stop(stop);
}

}  // namespace grader
