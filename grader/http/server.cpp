#include "grader/http/server.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <atomic>
#include <cerrno>
#include <deque>
#include <list>
#include <thread>

#include "grader/base/log.hpp"

namespace grader::http {
namespace {

constexpr auto linger_time = std::chrono::seconds(5);
constexpr std::size_t max_lingering_refusals = 64;

Response worded(const Service& service, const Refusal& refusal) {
    Response response = service.explain(refusal);
    response.status = refusal.status();
    response.headers.insert(response.headers.end(), refusal.headers().begin(), refusal.headers().end());
    return response;
}

void converse(Socket socket, const Service& service) noexcept {
    try {
        Reader reader(socket, Reader::Expect::Requests);
        for (auto wait = service.patience.request; reader.await_message(Clock::now() + wait);) {
            Exchange exchange(socket, reader, service.patience, service.common_headers);
            try {
                exchange.read_request();
                service.handle(exchange);
            } catch (const Refusal& refusal) {
                if (exchange.status() == 0) exchange.respond(worded(service, refusal));
            }
            if (!exchange.leaves_connection_usable()) return socket.linger(Clock::now() + linger_time);
            wait = service.patience.reader;
        }
    } catch (const ConnectionLost& lost) {
        log::debug(std::string("a connection ended: ") + lost.what());
    } catch (const Interrupted&) {
        log::debug("a connection ended with the server");
    } catch (const std::exception& error) {
        log::error(std::string("a request failed: ") + error.what());
    }
}

/// The threads of the open connections.
class Connections {
public:
    Connections(const Service& service, std::stop_token stop) : service_(service), stop_(std::move(stop)) {}

    void admit(Fd fd) {
        tidy();
        if (open_.size() >= service_.max_connections) return turn_away(std::move(fd));
        Connection& connection = open_.emplace_back();
        try {
            connection.thread = std::jthread([this, &connection, socket = Socket(std::move(fd), stop_)]() mutable {
                converse(std::move(socket), service_);
                connection.ended = true;
            });
        } catch (const std::system_error& error) {
            open_.pop_back();
            log::error(std::string("cannot start a thread for a connection: ") + error.what());
        }
    }

    void tidy() {
        open_.remove_if([](const Connection& connection) { return connection.ended.load(); });
        while (!refused_.empty() && (refused_.size() > max_lingering_refusals || refused_[0].second < Clock::now())) {
            refused_.pop_front();
        }
    }

private:
    struct Connection {
        std::atomic<bool> ended = false;
        std::jthread thread;
    };

    /// Never waits: the answer fits any socket's buffer, and the socket stays open a moment for the client to read it.
    void turn_away(Fd fd) {
        const std::string message = "the server has " + std::to_string(open_.size()) + " connections open already";
        const Response response = worded(service_, Refusal(503, "too_many_connections", message));
        const Fields headers{{"Content-Type", response.content_type},
                             {"Content-Length", std::to_string(response.body.size())},
                             {"Retry-After", "1"},
                             {"Connection", "close"}};
        const std::string text = head_text({.status = response.status, .headers = headers}) + response.body;
        ::send(fd.get(), text.data(), text.size(), MSG_NOSIGNAL);
        shutdown(fd.get(), SHUT_WR);
        refused_.emplace_back(std::move(fd), Clock::now() + linger_time);
    }

    const Service& service_;
    std::stop_token stop_;
    std::list<Connection> open_;
    std::deque<std::pair<Fd, Clock::time_point>> refused_;
};

}  // namespace

void serve(Listener listener, const Service& service, const std::stop_token& stop) {
    Connections connections(service, stop);
    const std::stop_callback wake(stop, [&] { shutdown(listener.fd.get(), SHUT_RDWR); });
    while (!stop.stop_requested()) {
        pollfd watched{listener.fd.get(), POLLIN, 0};
        poll(&watched, 1, 1000);
        Fd fd(accept4(listener.fd.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
        if (fd) {
            connections.admit(std::move(fd));
            continue;
        }
        // Without a free descriptor the listener stays ready, and this loop would spin.
        if (errno == EMFILE || errno == ENFILE) std::this_thread::sleep_for(std::chrono::milliseconds(50));
        connections.tidy();
    }
}

}  // namespace grader::http
