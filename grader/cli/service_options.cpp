#include "grader/cli/service_options.hpp"

#include "grader/base/log.hpp"
#include "grader/client/remote_service.hpp"

namespace grader {

void ServerOptions::declare(Arguments& arguments) {
    const auto keep = [this](const std::string& text) {
        if (text.empty()) throw InputError("usage", "--server needs a URL such as http://127.0.0.1:7410");
        url = text;
    };
    arguments.parsed("--server", "URL", keep, "Have the daemon at this URL do the work");
    arguments.option("--token-file", "FILE", token_file, "Its token (default: yours, for a daemon you started here)");
}

std::unique_ptr<DaemonClient> ServerOptions::connect(const Invocation& invocation) const {
    if (url.empty()) {
        if (!token_file.empty()) throw InputError("usage", "--token-file goes with --server");
        return nullptr;
    }
    for (const std::string flag : {"--store", "--isolation"}) {
        if (invocation.has(flag))
            throw InputError("usage", flag + " has no effect with --server; give it to 'grader serve'");
    }
    for (const std::string flag : {"--problems", "--jobs"}) {
        if (invocation.has(flag)) log::warn(flag + " has no effect with --server: the daemon uses its own");
    }
    return std::make_unique<DaemonClient>(url, token_file, invocation.stop);
}

void ServiceOptions::declare(Arguments& arguments) {
    arguments.declare(comparison, problem_path, engine, store, server);
}

std::unique_ptr<JudgeService> ServiceOptions::open(const Invocation& invocation, const PreparingListener& preparing) {
    if (!server.url.empty()) comparison.refuse_for_daemon();
    daemon = server.connect(invocation);
    if (daemon) return std::make_unique<RemoteService>(*daemon);
    const auto load_options = [this] { return comparison.load_options(); };
    auto service = std::make_unique<LocalService>(LocalSettings{problem_path.folders(), load_options, engine.slots(),
                                                                engine.isolation, store.location(), preparing},
                                                  invocation.stop);
    local = service.get();
    return service;
}

}  // namespace grader
