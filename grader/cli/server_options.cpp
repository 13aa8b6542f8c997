#include "grader/cli/server_options.hpp"

#include "grader/base/log.hpp"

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
    if (invocation.has("--problems")) log::warn("--problems has no effect with --server: the daemon uses its own");
    return std::make_unique<DaemonClient>(url, token_file, invocation.stop);
}

}  // namespace grader
