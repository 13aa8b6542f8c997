#pragma once

#include <functional>
#include <stop_token>

#include "grader/base/fd.hpp"
#include "grader/http/exchange.hpp"
#include "grader/http/url.hpp"

namespace grader::http {

/// How long a server waits for its clients.
struct Timeouts {
    Clock::duration request = std::chrono::seconds(10);  ///< For a whole head, and for each part of a body.
    Clock::duration reader = std::chrono::seconds(30);   ///< For a next request, or for a client to take more output.
    std::uint64_t least_bytes_a_second = 8 * 1024;       ///< For a body, after the first `request` of time.
};

struct Service {
    /// Answers one request, and may block: each connection has its own thread. It may throw Refusal.
    std::function<void(Exchange&)> handle;
    /// Makes the body of a refusal, be it the handler's or the server's own.
    std::function<Response(const Refusal&)> explain;
    Fields common_headers;  ///< On every response that does not set them itself.
    std::size_t max_connections = 1024;
    Timeouts timeouts;
};

struct Listener {
    Fd fd;
    Address address;  ///< Numeric, with the port that the system chose for port 0.
};

/// Throws InputError("cannot_listen").
Listener listen_on(const Address& address);

/// Serves until `stop` asks, and returns when every handler has. A connection past the limit gets 503 at once.
void serve(Listener listener, const Service& service, const std::stop_token& stop);

}  // namespace grader::http
