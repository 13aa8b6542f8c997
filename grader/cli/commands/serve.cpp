#include <unistd.h>

#include <nlohmann/json.hpp>

#include "grader/base/text.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/cli/worker_options.hpp"
#include "grader/codec/json.hpp"
#include "grader/daemon/daemon.hpp"

namespace grader {

ExitCode serve_command(Arguments& arguments) {
    DaemonSettings settings;
    std::string token_file;
    std::vector<std::string> public_urls;
    std::vector<std::string> callback_hosts;
    std::optional<std::int64_t> keep_runs;
    ProblemPathOptions problems;
    EncodingOption encoding;
    WorkerOptions worker;
    declare_listen(arguments, settings.listen);
    arguments.option("--token-file", "FILE", token_file, "The token that clients must send (default: your own)");
    arguments.repeated("--public-url", "URL", public_urls,
                       "An address under which a proxy shows the daemon; may be repeated");
    arguments.declare(problems, encoding);
    worker.declare(arguments, 0);
    arguments.number("--warm", settings.problems_to_warm, 0, 100'000, "Problems to prepare at start (default: 32)");
    arguments.number("--max-queue", settings.queue_limits.queued, 1, 10'000'000, "Jobs that may wait (default: 10000)");
    arguments.number("--participant-rate", settings.queue_limits.a_person_a_minute, 1, 10'000,
                     "Submissions and runs that a participant may send in a minute (default: 20)");
    arguments.number("--participant-queue", settings.queue_limits.unfinished_a_person, 1, 10'000,
                     "How many of a participant's may be unfinished (default: 10)");
    arguments.number("--max-connections", settings.max_connections, 1, 16'384, "Open connections (default: 1024)");
    arguments.duration("--max-time", settings.caps.cpu, "The highest time limit that a request may set (default: 60s)");
    arguments.size("--max-memory", settings.caps.memory,
                   "The highest memory limit that a request may set (default: 4GiB)");
    arguments.duration("--client-timeout", settings.client_timeout,
                       "How long a client may stall in a request (default: 10s)");
    arguments.number("--keep-runs", keep_runs, 1, 31'536'000,
                     "Seconds for which a finished run is kept (default: 3600)");
    arguments.repeated("--callback-host", "HOST[:PORT]", callback_hosts,
                       "Allow Judge0's callback_url to name this host; may be repeated");
    arguments.examples(
        "  grader serve\n"
        "  grader serve --listen 127.0.0.1:0 --problems ./contest\n"
        "  grader serve --store postgresql://grader@db.example.org/grader -j 0");
    const Invocation& invocation = arguments.parse("Run the daemon, with its HTTP API and web page");

    settings.worker = worker.settings();
    settings.token_file = token_file;
    settings.problem_folders = problems.folders();
    settings.encoding = encoding.name();
    for (const std::string& text : public_urls) {
        const std::optional<http::Url> url = http::parse_url(text);
        if (!url) throw InputError("usage", "--public-url must be like https://judge.example.org, not " + quote(text));
        settings.public_urls.push_back(*url);
    }
    if (keep_runs) settings.keep_runs = std::chrono::seconds(*keep_runs);
    for (const std::string& text : callback_hosts) {
        const std::optional<http::Address> host = http::parse_address(text, 0);
        if (!host) throw InputError("usage", "--callback-host must be like app.example.org:8080, not " + quote(text));
        settings.callback_hosts.push_back(*host);
    }
    const auto announce = [&](const DaemonAddress& address) {
        const std::string& file = address.token_file.native();
        if (invocation.json) return print(document_text({{"url", address.url}, {"token_file", file}}) + "\n");
        // The link holds the token, so it is kept out of pipes and logs.
        const std::string link = isatty(STDOUT_FILENO) != 0 ? "Sign in at   " + address.sign_in_link + "\n" : "";
        print("Listening on " + address.url + "\n" + link + "Token file   " + printable_line(file) + "\n");
    };
    log_as_a_service(invocation);
    run_daemon(settings, announce, invocation.stop);
    return exit_accepted;
}

}  // namespace grader
