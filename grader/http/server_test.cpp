#include "grader/http/server.hpp"

#include <arpa/inet.h>
#include <gtest/gtest.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <future>
#include <random>
#include <thread>

#include "grader/base/text.hpp"
#include "grader/http/client.hpp"

namespace grader::http {
namespace {

void echo(Exchange& exchange) {
    exchange.respond({.body = "[" + exchange.path() + " " + exchange.read_body(4 << 20) + "]"});
}

/// A server on a free loopback port.
class TestServer {
public:
    explicit TestServer(std::function<void(Exchange&)> handle, std::size_t max_connections = 16)
        : service_{.handle = std::move(handle),
                   .explain = [](const Refusal& refusal) { return Response{.body = refusal.code()}; },
                   .max_connections = max_connections} {
        Listener listener = listen_on({"127.0.0.1", 0});
        url.address = listener.address;
        thread_ = std::jthread([this, listener = std::move(listener)](const std::stop_token& stop) mutable {
            serve(std::move(listener), service_, stop);
        });
    }

    [[nodiscard]] Fd connect() const {
        Fd fd(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
        const sockaddr_in address{AF_INET, htons(url.address.port), {htonl(INADDR_LOOPBACK)}};
        const int on = 1;
        setsockopt(fd.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        if (::connect(fd.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
            throw_errno("connect");
        return fd;
    }

    /// All that it answers to `bytes` sent in pieces of random sizes.
    [[nodiscard]] std::string answer_to(std::string_view bytes, unsigned seed = 0) const {
        const Fd fd = connect();
        for (std::mt19937 random(seed); !bytes.empty(); std::this_thread::yield()) {
            const std::string_view piece = bytes.substr(0, 1 + random() % 12);
            ::send(fd.get(), piece.data(), piece.size(), MSG_NOSIGNAL);
            bytes.remove_prefix(piece.size());
        }
        shutdown(fd.get(), SHUT_WR);
        return read_to_end(fd);
    }

    static std::string read_to_end(const Fd& fd) {
        std::string answer;
        for (char byte = 0; read(fd.get(), &byte, 1) == 1;) answer += byte;
        return answer;
    }

    Url url;

private:
    Service service_;
    std::jthread thread_;
};

TEST(Server, ReadsTheSameHoweverTheBytesAreSplit) {
    const TestServer server(echo);
    const std::string_view stream =
        "POST /a HTTP/1.1\r\nHost: x\r\nContent-Length: 5\r\n\r\nhello"
        "GET /b HTTP/1.1\r\n\r\n"
        "POST /c HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n3\r\none\r\n4;x=y\r\n two\r\n0\r\nA: b\r\n\r\n";
    for (unsigned seed = 0; seed < 30; ++seed) {
        ASSERT_EQ(replace_all(server.answer_to(stream, seed), "HTTP/1.1 200 OK\r\nContent-Length: ", ""),
                  "10\r\n\r\n[/a hello]5\r\n\r\n[/b ]12\r\n\r\n[/c one two]");
    }
}

TEST(Server, KeepsAConnectionThroughManyRequests) {
    const TestServer server(echo);
    const Fd fd = server.connect();
    std::string answer = "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\n[/ x]";
    for (int round = 0; round < 3000; ++round) {
        for (const std::string_view piece : {"POST / HTTP/1.1\r\n", "Content-Length: 1\r\n\r\n", "x"}) {
            ::send(fd.get(), piece.data(), piece.size(), MSG_NOSIGNAL);
        }
        ASSERT_EQ(recv(fd.get(), answer.data(), answer.size(), MSG_WAITALL), std::ssize(answer)) << round;
    }
}

TEST(Server, TakesNoTruncatedMessageForAWholeOne) {
    const TestServer server(echo);
    EXPECT_EQ(server.answer_to("POST / HTTP/1.1\r\nContent-Length: 5\r\n\r\nhell"), "");
    EXPECT_EQ(server.answer_to("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n"), "");
    EXPECT_EQ(server.answer_to("GET / HTTP/1.1\r\nHost: x\r\n"), "");
}

TEST(Server, StreamsInTheFormThatTheRequestAllows) {
    const TestServer server([](Exchange& exchange) {
        exchange.begin_stream({});
        for (const char* piece : {"one", "", "two"}) exchange.send(piece);
        exchange.end_stream();
    });
    EXPECT_TRUE(server.answer_to("GET / HTTP/1.1\r\n\r\n").ends_with("\r\n\r\n3\r\none\r\n3\r\ntwo\r\n0\r\n\r\n"));
    EXPECT_TRUE(server.answer_to("GET / HTTP/1.0\r\n\r\n").ends_with("Connection: close\r\n\r\nonetwo"));
    EXPECT_TRUE(server.answer_to("HEAD / HTTP/1.1\r\n\r\n").ends_with("chunked\r\n\r\n"));
}

TEST(Server, TellsEveryConnectionPastTheLimit) {
    const TestServer server(echo, 1);
    std::vector<Fd> held;
    for (int count = 0; count < 100; ++count) held.push_back(server.connect());
    for (std::size_t i = 1; i < held.size(); ++i) {
        EXPECT_TRUE(TestServer::read_to_end(held[i]).ends_with("too_many_connections")) << i;
    }
}

TEST(Server, StopsThoughAClientTakesNothing) {
    std::promise<void> writing;
    std::atomic<bool> interrupted = false;
    Fd client;
    {
        const TestServer server([&](Exchange& exchange) {
            exchange.begin_stream({});
            writing.set_value();
            try {
                while (true) exchange.send(std::string(1 << 20, 'x'));
            } catch (const Interrupted&) {
                interrupted = true;
            }
        });
        client = server.connect();
        write_all(client.get(), "GET / HTTP/1.1\r\n\r\n");
        writing.get_future().wait();
    }
    EXPECT_TRUE(interrupted);
}

TEST(Client, SendsAnyBodyToAnyPathOverOneConnection) {
    const TestServer server(echo, 1);
    Client client(server.url, {});
    for (const std::string& body : {std::string(), std::string("a\0b", 3), std::string(3 << 20, 'x')}) {
        EXPECT_TRUE(client.call({.method = "POST", .target = "/a/../%2F", .body = body}).body ==
                    "[/a/../%2F " + body + "]");
    }
    const std::string large(5 << 20, 'x');
    EXPECT_EQ(client.call({.method = "POST", .target = "/", .body = large}).status, 413);
}

TEST(Client, GivesTheSinkOnlyASuccessAndPassesOnWhatItThrows) {
    const TestServer server([](Exchange& exchange) {
        exchange.respond({exchange.path() == "/" ? 200 : 404, "text/plain", "words", {{"Retry-After", "1"}}});
    });
    Client client(server.url, {});
    const Sink full = [](std::string_view) { throw std::length_error("full"); };
    EXPECT_THROW(client.call({.target = "/", .sink = full}), std::length_error);
    const Response missing = client.call({.target = "/missing", .sink = full});
    EXPECT_EQ(std::tie(missing.status, missing.content_type, missing.body), std::tuple(404, "text/plain", "words"));
    EXPECT_EQ(find_field(missing.headers, "retry-after"), "1");
}

TEST(Client, TakesNoBrokenStreamForAWholeOne) {
    const TestServer server([](Exchange& exchange) {
        exchange.begin_stream({});
        exchange.send("half");
    });
    EXPECT_THROW(Client(server.url, {}).call({.target = "/"}), ConnectionLost);
}

TEST(Client, StopsWaitingWhenAsked) {
    std::stop_source stop;
    const TestServer server([&](Exchange& exchange) {
        stop.request_stop();
        while (!exchange.client_has_left()) std::this_thread::yield();
    });
    EXPECT_THROW(Client(server.url, stop.get_token()).call({.target = "/"}), Interrupted);
}

TEST(Header, KeepsAValueOnItsLine) {
    EXPECT_THROW(header_line("Location", "/a\r\nSet-Cookie: b"), Error);
}

}  // namespace
}  // namespace grader::http
