#include <unistd.h>

#include <nlohmann/json.hpp>

#include "grader/base/text.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/cli/worker_options.hpp"
#include "grader/codec/json.hpp"
#include "grader/daemon/daemon.hpp"

namespace grader {
namespace {

class ServeCommand : public Subcommand {
public:
    [[nodiscard]] std::string summary() const override { return "Run the daemon, with its HTTP API and web page"; }

    void declare(Arguments& arguments) override {
        declare_listen(arguments, settings_.listen);
        arguments.option("--token-file", "FILE", token_file_, "The token that clients must send (default: your own)");
        arguments.repeated("--public-url", "URL", public_urls_,
                           "An address under which a proxy shows the daemon; may be repeated");
        problems_.declare(arguments);
        encoding_.declare(arguments);
        worker_.declare(arguments, 0);
        arguments.number("--warm", warm_, 0, 100'000, "Problems to prepare at start (default: 32)");
        arguments.number("--max-queue", max_queued_, 1, 10'000'000, "Jobs that may wait (default: 10000)");
        arguments.number("--max-connections", max_connections_, 1, 16'384, "Open connections (default: 1024)");
        Limits& caps = settings_.caps;
        arguments.duration("--max-time", caps.cpu, "The highest time limit that a request may set (default: 60s)");
        arguments.size("--max-memory", caps.memory, "The highest memory limit that a request may set (default: 4GiB)");
        arguments.duration("--client-timeout", settings_.client_patience,
                           "How long a client may stall in a request (default: 10s)");
        arguments.examples(
            "  grader serve\n"
            "  grader serve --listen 127.0.0.1:0 --problems ./contest\n"
            "  grader serve --store postgresql://grader@db.example.org/grader -j 0");
    }

    ExitCode run(const Invocation& invocation) override {
        log_as_a_service(invocation);
        const auto announce = [&](const DaemonAddress& address) {
            const Json json{{"url", address.url}, {"token_file", address.token_file.native()}};
            print(invocation.json ? document_text(json) + "\n" : address_for_people(address));
        };
        run_daemon(settings(), announce, invocation.stop);
        return exit_accepted;
    }

private:
    [[nodiscard]] DaemonSettings settings() const {
        DaemonSettings settings = settings_;
        settings.worker = worker_.settings();
        settings.token_file = token_file_;
        settings.problem_folders = problems_.folders();
        settings.encoding = encoding_.name();
        if (warm_) settings.problems_to_warm = *warm_;
        if (max_queued_) settings.max_queued = *max_queued_;
        if (max_connections_) settings.max_connections = *max_connections_;
        for (const std::string& text : public_urls_) {
            const std::optional<http::Url> url = http::parse_url(text);
            if (!url)
                throw InputError("usage", "--public-url must be like https://judge.example.org, not " + quote(text));
            settings.public_urls.push_back(*url);
        }
        return settings;
    }

    /// The link holds the token, so it is kept out of pipes and logs.
    static std::string address_for_people(const DaemonAddress& address) {
        const std::string link = isatty(STDOUT_FILENO) != 0 ? "Sign in at   " + address.sign_in_link + "\n" : "";
        return "Listening on " + address.url + "\n" + link + "Token file   " +
               printable_line(address.token_file.native()) + "\n";
    }

    DaemonSettings settings_;
    WorkerOptions worker_;
    ProblemPathOptions problems_;
    EncodingOption encoding_;
    std::string token_file_;
    std::vector<std::string> public_urls_;
    std::optional<std::int64_t> warm_;
    std::optional<std::int64_t> max_queued_;
    std::optional<std::int64_t> max_connections_;
};

}  // namespace

std::unique_ptr<Subcommand> make_serve_command() {
    return std::make_unique<ServeCommand>();
}

}  // namespace grader
