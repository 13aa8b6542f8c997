#include "grader/cli/worker_options.hpp"

#include <algorithm>

#include "grader/base/log.hpp"
#include "grader/base/text.hpp"

namespace grader {

void WorkerOptions::declare(Arguments& arguments, int least_jobs) {
    store_.declare(arguments);
    engine_.declare(arguments, least_jobs);
    const auto name = [this](const std::string& text) { given_.name = printable_line(shorten(text, 100)); };
    arguments.parsed("--name", "NAME", name, "The worker's name in reports (default: host and process id)");
    const auto languages = [this](const std::string& text) {
        given_.languages = split_words(replace_all(to_lower(text), ",", " "));
    };
    arguments.parsed("--languages", "ID,...", languages, "Judge only these languages (default: all that work here)");
    arguments.duration("--lease", given_.lease, "Silence after which its jobs go to another worker (default: 15s)");
    arguments.duration("--drain", given_.drain, "Time that running jobs get after SIGTERM (default: 30s)");
}

WorkerSettings WorkerOptions::settings() const {
    if (given_.lease < std::chrono::seconds(1)) throw InputError("usage", "--lease must be at least 1s");
    WorkerSettings settings = given_;
    settings.store = store_.location();
    settings.slots = engine_.slots();
    settings.isolation = engine_.isolation;
    return settings;
}

void declare_listen(Arguments& arguments, http::Address& address) {
    const auto parse = [&address](const std::string& text) {
        const bool port_alone = std::ranges::all_of(text, is_digit);
        const std::optional<http::Address> given = http::parse_address(port_alone ? "127.0.0.1:" + text : text);
        if (!given) throw InputError("usage", "--listen must be like " + address.text() + ", not " + quote(text));
        address = *given;
    };
    arguments.parsed("--listen", "HOST:PORT", parse, "Port 0 takes any free one (default: " + address.text() + ")");
}

void log_as_a_service(const Invocation& invocation) {
    if (!invocation.has("--verbose")) log::configure(log::Level::Info, true);
}

}  // namespace grader
