#pragma once

#include <functional>
#include <stop_token>

#include "grader/http/exchange.hpp"

namespace grader::http {

struct Service {
    /// Answers one request, and may block: each connection has its own thread. It may throw Refusal.
    std::function<void(Exchange&)> handle;
    /// Words a refusal, be it the handler's or the server's own.
    std::function<Response(const Refusal&)> explain;
    Fields common_headers;  ///< On every response that does not set them itself.
    std::size_t max_connections = 1024;
    Patience patience;
};

/// Serves until `stop` asks, and returns when every handler has. A connection past the limit gets 503 at once.
void serve(Listener listener, const Service& service, const std::stop_token& stop);

}  // namespace grader::http
