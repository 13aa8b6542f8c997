#pragma once

#include <cstdint>
#include <string>

#include "grader/http/message.hpp"

namespace grader::http {

/// One request and its response, as a handler sees them. The body is not read until the handler asks, so a request can
/// be refused by its head alone. Reading and writing may throw ConnectionLost, or Interrupted once the server stops.
class Exchange {
public:
    virtual ~Exchange() = default;

    [[nodiscard]] const Head& request() const { return request_; }
    [[nodiscard]] const std::string& path() const { return path_; }  ///< Still percent-encoded.
    [[nodiscard]] const Fields& query() const { return query_; }
    [[nodiscard]] int status() const { return status_; }  ///< 0 until a response was begun.
    [[nodiscard]] virtual bool client_has_left() const = 0;

    /// Both throw Refusal: 413 past `limit`, 408 if it comes too slowly.
    virtual void read_body(std::uint64_t limit, const Sink& sink) = 0;
    std::string read_body(std::uint64_t limit) {
        std::string body;
        read_body(limit, [&](std::string_view piece) { body += piece; });
        return body;
    }

    virtual void respond(Response response) = 0;

    /// Answers with a body of unknown length. One that is not ended reaches the client as broken off.
    virtual void begin_stream(Response response) = 0;
    virtual void send(std::string_view bytes) = 0;
    virtual void end_stream() = 0;

protected:
    Head request_;
    std::string path_;
    Fields query_;
    int status_ = 0;
};

}  // namespace grader::http
