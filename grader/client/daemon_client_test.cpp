#include "grader/client/daemon_client.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "grader/base/files.hpp"
#include "grader/client/remote_service.hpp"
#include "grader/http/server.hpp"

namespace grader {
namespace {

/// A server on loopback that gives these answers in turn, and a client of it.
class ScriptedDaemon {
public:
    explicit ScriptedDaemon(std::vector<http::Response> answers) : answers_(std::move(answers)) {
        write_file(folder_.path() / "token", "secret\r\n");
        http::Listener listener = http::listen_on({"127.0.0.1", 0});
        client.emplace(listener.address.text(), folder_.path() / "token", std::stop_token());
        service_.handle = [this](http::Exchange& exchange) {
            exchange.read_body(MiB);
            requests.push_back(exchange.request());
            exchange.respond(answers_.at(requests.size() - 1));
        };
        server_ = std::jthread([this, own = std::move(listener)](const std::stop_token& stop) mutable {
            http::serve(std::move(own), service_, stop);
        });
    }

    std::vector<http::Head> requests;
    std::optional<DaemonClient> client;

private:
    std::vector<http::Response> answers_;
    TempDir folder_;
    http::Service service_;
    std::jthread server_;
};

http::Response error_answer(int status, const Error& error) {
    return {status, "application/json", error_document(error)};
}

std::pair<std::string, Scope> error_after(const http::Response& answer) {
    ScriptedDaemon daemon({answer});
    try {
        RemoteService(*daemon.client).find_problem("sum");
        return {};
    } catch (const Error& error) {
        return {error.code(), error.scope()};
    }
}

}  // namespace

TEST(DaemonClient, ARefusalKeepsItsCodeAndScope) {
    using Found = std::pair<std::string, Scope>;
    EXPECT_EQ(error_after(error_answer(500, InputError("bad_problem", "x", Scope::Problem))),
              Found("bad_problem", Scope::Problem));
    EXPECT_EQ(error_after(error_answer(500, Error("store_failed", "x"))), Found("store_failed", Scope::Host));
    // Release 1.0.0 sends no scope.
    EXPECT_EQ(error_after({400, "", R"({"error": {"code": "old", "message": "x"}})"}), Found("old", Scope::Request));
    EXPECT_EQ(error_after({404, "text/html", "<h1>Not here</h1>"}), Found("server_failed", Scope::Host));
    EXPECT_EQ(error_after({200, "text/html", "<h1>Welcome</h1>"}), Found("server_failed", Scope::Host));
}

TEST(DaemonClient, AJobIsSentAgainUnderTheSameKeyAndAStreamIsReadAgainUntilItIsDone) {
    const std::string done = "event: done\ndata: " + json_text({{"report", Report{.verdict = Verdict::WA}}}) + "\n\n";
    ScriptedDaemon daemon({error_answer(429, Error("queue_full", "x")),
                           {202, "", R"({"id": "a b"})"},
                           {200, "", "event: compiling\ndata: {\"tot"},
                           {200, "", done}});
    EXPECT_EQ(RemoteService(*daemon.client).run({"sum", {"a.c", {{"a.c", "x"}}}}).report.verdict, Verdict::WA);
    ASSERT_EQ(daemon.requests.size(), 4);
    EXPECT_EQ(daemon.requests[0].header("Authorization"), "Bearer secret");
    EXPECT_EQ(daemon.requests[0].header("Idempotency-Key").value(), daemon.requests[1].header("Idempotency-Key"));
    EXPECT_EQ(daemon.requests[3].target, "/api/v1/submissions/a%20b/events");
}

}  // namespace grader
