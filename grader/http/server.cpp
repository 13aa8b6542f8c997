#include "grader/http/server.hpp"

// clang-format off
#include <utility>  // Boost 1.74 needs it first.
// clang-format on
#include <fmt/core.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_future.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/read.hpp>
#include <future>
#include <list>

#include "grader/base/log.hpp"
#include "grader/base/pause.hpp"
#include "grader/base/text.hpp"

namespace grader::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::ip::tcp;

constexpr std::size_t max_head_bytes = 16 * KiB;
constexpr auto linger_time = std::chrono::seconds(5);
constexpr std::size_t max_lingering_refusals = 64;

/// False if the deadline or `stop` came first. True may be an old event, so the caller tries again in a loop.
bool wait_until_ready(auto& socket, tcp::socket::wait_type what, Clock::time_point deadline,
                      const std::stop_token& stop) {
    const std::future<void> ready = socket.async_wait(what, asio::use_future);
    {
        const std::stop_callback interrupt(stop, [&] { socket.cancel(); });
        if (ready.wait_until(deadline) == std::future_status::ready) return !stop.stop_requested();
    }
    socket.cancel();
    return false;
}

/// A blocking stream for Beast. Beast's own tcp_stream closes the socket when time is up, so it could not answer 408.
struct Connection {
    tcp::socket socket;
    std::stop_token stop;
    Clock::time_point read_deadline{};
    beast::flat_buffer received{2 * max_head_bytes};

    std::size_t read_some(const auto& buffer);  // Beast asks for this form too, but never calls it.
    std::size_t read_some(const auto& buffer, beast::error_code& error) {
        while (true) {
            throw_if_stopped(stop);
            if (Clock::now() >= read_deadline) throw Refusal(408, "request_timeout", "the request arrived too slowly");
            const std::size_t size = socket.read_some(buffer, error);
            if (error != asio::error::would_block) return size;
            wait_until_ready(socket, tcp::socket::wait_read, read_deadline, stop);
        }
    }

    /// Gives up when the client takes nothing for `timeout`.
    void write(std::string_view bytes, Clock::duration timeout) {
        for (beast::error_code error; !bytes.empty();) {
            bytes.remove_prefix(socket.write_some(asio::buffer(bytes.data(), bytes.size()), error));
            if (!error || (error == asio::error::would_block &&
                           wait_until_ready(socket, tcp::socket::wait_write, Clock::now() + timeout, stop))) {
                continue;
            }
            throw_if_stopped(stop);
            throw ConnectionLost("the client takes no more: " + error.message());
        }
    }

    /// False if the client closes instead. The Refusal for one that stays silent is not sent.
    bool await_request(Clock::duration timeout) {
        read_deadline = Clock::now() + timeout;
        beast::error_code error;
        if (received.size() == 0) received.commit(read_some(received.prepare(received.max_size()), error));
        return !error;
    }

    /// Ends our side and discards what still arrives, since closing on unread data would take our answer with it.
    void linger() {
        beast::error_code error;
        socket.shutdown(tcp::socket::shutdown_send, error);
        read_deadline = Clock::now() + linger_time;
        for (char discarded[16 * KiB]; !error;) read_some(asio::buffer(discarded), error);
    }
};

class BeastExchange final : public Exchange {
public:
    BeastExchange(Connection& connection, const Service& service) : connection_(connection), service_(service) {
        // read_body() counts the body against a limit that depends on the route.
        parser_.body_limit(std::numeric_limits<std::uint64_t>::max());
        parser_.header_limit(max_head_bytes);
    }

    /// Throws Refusal for a head that is malformed, too large or too slow.
    void read_head() {
        connection_.read_deadline = Clock::now() + service_.timeouts.request;
        beast::error_code error;
        beast::http::read_header(connection_, connection_.received, parser_, error);
        check(error);
        const auto text = [](beast::string_view view) { return std::string(view.data(), view.size()); };
        request_ = {text(parser_.get().method_string()), text(parser_.get().target())};
        std::size_t size = request_.target.size();
        for (const auto& field : parser_.get()) {
            request_.headers.emplace_back(text(field.name_string()), text(field.value()));
            size += field.name_string().size() + field.value().size() + 4;
        }
        if (size > max_head_bytes) check(beast::http::error::header_limit);  // Beast counts only what is unparsed.
        const std::string_view target = request_.target;
        if (!target.starts_with('/')) throw Refusal(400, "malformed_request", "the request's target must be a path");
        path_ = target.substr(0, target.find('?'));
        if (path_.size() < target.size()) query_ = parse_query(target.substr(path_.size() + 1));
    }

    void read_body(std::uint64_t limit, const Sink& sink) override {
        const auto check_size = [&](std::uint64_t size) {
            if (size > limit) throw Refusal(413, "too_large", "the request's body may take " + format_size(limit));
        };
        check_size(parser_.content_length().value_or(0));
        if (to_lower(request_.header("Expect").value_or("")) == "100-continue") write("HTTP/1.1 100 Continue\r\n\r\n");
        const Clock::time_point start = Clock::now();
        for (std::uint64_t size = 0; !parser_.is_done();) {
            const auto due = start + std::chrono::seconds(size / service_.timeouts.least_bytes_a_second);
            connection_.read_deadline = std::min(due, Clock::now()) + service_.timeouts.request;
            char piece[2 * max_head_bytes];
            parser_.get().body() = {piece, sizeof piece};
            beast::error_code error;
            beast::http::read_some(connection_, connection_.received, parser_, error);
            check(error);
            const std::size_t count = sizeof piece - parser_.get().body().size;
            check_size(size += count);
            sink({piece, count});
        }
    }

    void respond(Response response) override {
        response.headers.emplace_back("Content-Length", std::to_string(response.body.size()));
        write(head_text(response) + (request_.method == "HEAD" ? "" : std::move(response.body)));
        complete_ = true;
    }

    void refuse(const Refusal& refusal) {
        Response response = service_.explain(refusal);
        response.status = refusal.status();
        response.headers.insert(response.headers.end(), refusal.headers().begin(), refusal.headers().end());
        respond(std::move(response));
    }

    void begin_stream(Response response) override {
        if (is_version_1_1()) response.headers.emplace_back("Transfer-Encoding", "chunked");
        write(head_text(response));
    }

    void send(std::string_view bytes) override {
        if (bytes.empty() || request_.method == "HEAD") return;
        write(is_version_1_1() ? fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes) : bytes);
    }

    void end_stream() override {
        if (is_version_1_1() && request_.method != "HEAD") write("0\r\n\r\n");
        complete_ = true;
    }

    bool client_has_left() const override {
        pollfd watched{connection_.socket.native_handle(), POLLRDHUP, 0};
        return poll(&watched, 1, 0) > 0;
    }

    [[nodiscard]] bool leaves_connection_usable() const { return complete_ && keep_alive_; }

private:
    static void check(const beast::error_code& error) {
        using enum beast::http::error;
        if (!error || error == need_buffer) return;
        if (error == header_limit || error == buffer_overflow) {
            throw Refusal(431, "header_too_large", "the URL and the headers together may take 16 KiB");
        }
        const bool from_parser = error.category() == make_error_code(need_more).category();
        if (!from_parser || error == partial_message || error == end_of_stream) throw ConnectionLost(error.message());
        throw Refusal(400, "malformed_request", "the message is not valid HTTP: " + error.message());
    }

    std::string head_text(Response& response) {
        status_ = response.status;
        keep_alive_ = parser_.is_done() && parser_.keep_alive() && is_version_1_1();
        Fields& headers = response.headers;
        if (!response.content_type.empty()) headers.emplace_back("Content-Type", response.content_type);
        if (!keep_alive_) headers.emplace_back("Connection", "close");
        for (const auto& field : service_.common_headers) {
            if (!find_field(headers, field.first)) headers.push_back(field);
        }
        const auto reason = beast::http::obsolete_reason(beast::http::int_to_status(status_));
        std::string text = fmt::format("HTTP/1.1 {} {}\r\n", status_, std::string_view(reason.data(), reason.size()));
        for (const auto& [name, value] : headers) text += header_line(name, value) + "\r\n";
        return text + "\r\n";
    }

    [[nodiscard]] bool is_version_1_1() const { return parser_.get().version() == 11; }
    void write(std::string_view bytes) { connection_.write(bytes, service_.timeouts.reader); }

    Connection& connection_;
    const Service& service_;
    beast::http::request_parser<beast::http::buffer_body> parser_;
    bool complete_ = false;
    bool keep_alive_ = false;
};

void answer_requests(Connection& connection, const Service& service) {
    for (auto timeout = service.timeouts.request; connection.await_request(timeout);
         timeout = service.timeouts.reader) {
        BeastExchange exchange(connection, service);
        try {
            exchange.read_head();
            service.handle(exchange);
        } catch (const Refusal& refusal) {
            if (exchange.status() == 0) exchange.refuse(refusal);
        }
        if (!exchange.leaves_connection_usable()) return connection.linger();
    }
}

enum class Admission { Serve, Refuse, RefuseWithoutLingering };

void run_connection(Connection connection, const Service& service, Admission admission) noexcept {
    try {
        connection.socket.non_blocking(true);
        connection.socket.set_option(tcp::no_delay(true));
        if (admission == Admission::Serve) return answer_requests(connection, service);
        const auto message = fmt::format("the server has {} connections open already", service.max_connections);
        BeastExchange(connection, service).refuse({503, "too_many_connections", message, {{"Retry-After", "1"}}});
        if (admission == Admission::Refuse) connection.linger();
    } catch (const std::exception& error) {
        const bool ordinary = dynamic_cast<const ConnectionLost*>(&error) || dynamic_cast<const Refusal*>(&error) ||
                              dynamic_cast<const Interrupted*>(&error);
        (ordinary ? log::debug : log::error)(std::string("a connection ended: ") + error.what());
    }
}

}  // namespace

Listener listen_on(const Address& address) {
    asio::io_context io;
    // "localhost" is held to one address, so that a port in use is not passed over for its IPv6 twin.
    const std::string host = address.host == "localhost" ? "127.0.0.1" : address.host;
    beast::error_code error;
    for (const auto& candidate : tcp::resolver(io).resolve(host, std::to_string(address.port), {}, error)) {
        try {
            tcp::acceptor acceptor(io, candidate.endpoint());
            const tcp::endpoint bound = acceptor.local_endpoint();
            return {Fd(fcntl(acceptor.native_handle(), F_DUPFD_CLOEXEC, 0)),
                    {bound.address().to_string(), bound.port()}};
        } catch (const boost::system::system_error& failure) {
            error = failure.code();
        }
    }
    throw InputError("cannot_listen", "cannot listen on " + address.text() + ": " + error.message() +
                                          "; choose another address with --listen");
}

void serve(Listener listener, const Service& service, const std::stop_token& stop) {
    asio::thread_pool reactor(1);
    const tcp protocol = listener.address.host.find(':') == std::string::npos ? tcp::v4() : tcp::v6();
    std::list<std::future<void>> served;
    std::list<std::future<void>> refused;
    tcp::acceptor acceptor(reactor, protocol, listener.fd.release());
    acceptor.non_blocking(true);
    while (!stop.stop_requested()) {
        wait_until_ready(acceptor, tcp::acceptor::wait_read, Clock::now() + std::chrono::seconds(1), stop);
        for (auto* threads : {&served, &refused}) {
            threads->remove_if([](auto& thread) { return thread.wait_for(Duration()) == std::future_status::ready; });
        }
        try {
            // Asio's own accept would not make the descriptor close-on-exec.
            const int fd = accept4(acceptor.native_handle(), nullptr, nullptr, SOCK_CLOEXEC);
            if (fd < 0 && (errno == EMFILE || errno == ENFILE)) throw_errno("accept a connection");
            if (fd < 0) continue;
            Connection connection{{reactor, protocol, fd}, stop};
            const bool has_room = served.size() < service.max_connections;
            if (has_room || refused.size() < max_lingering_refusals) {
                (has_room ? served : refused)
                    .push_back(std::async(std::launch::async, run_connection, std::move(connection), std::cref(service),
                                          has_room ? Admission::Serve : Admission::Refuse));
            } else {
                run_connection(std::move(connection), service, Admission::RefuseWithoutLingering);
            }
        } catch (const std::exception& error) {
            log::error(error.what());
            pause_for(std::chrono::milliseconds(200), stop);  // The listener stays ready, so this loop would spin.
        }
    }
}

}  // namespace grader::http
