#pragma once

#include <cstdint>
#include <string>

#include "grader/http/wire.hpp"

namespace grader::http {

/// How long a server waits for its clients.
struct Patience {
    Clock::duration request = std::chrono::seconds(10);  ///< For a whole head, and for each part of a body.
    Clock::duration reader = std::chrono::seconds(30);   ///< For a next request, or for a client to take more output.
    std::uint64_t least_bytes_a_second = 8 * 1024;       ///< For a body, after the first `request` of time.
};

/// One request and its response, as a handler sees them. The body is not read until the handler asks, so a request can
/// be refused by its head alone.
class Exchange {
public:
    Exchange(Socket& socket, Reader& reader, const Patience& patience, const Fields& common_headers)
        : socket_(socket), reader_(reader), patience_(patience), common_headers_(common_headers) {}

    /// Throws Refusal for a head that is malformed, too large or too slow.
    void read_request();

    [[nodiscard]] const Head& request() const { return request_; }
    [[nodiscard]] const std::string& path() const { return path_; }  ///< Still percent-encoded.
    [[nodiscard]] const Fields& query() const { return query_; }

    /// Both throw Refusal: 413 past `limit`, 408 if it comes too slowly.
    void read_body(std::uint64_t limit, const Sink& sink);
    std::string read_body(std::uint64_t limit);

    void respond(Response response);

    /// Answers with a body of unknown length. One that is not ended reaches the client as broken off.
    void begin_stream(Response response);
    void send(std::string_view bytes);
    void end_stream();

    [[nodiscard]] bool client_has_left() const { return socket_.peer_has_closed(); }
    [[nodiscard]] int status() const { return status_; }  ///< 0 until a response was begun.
    [[nodiscard]] bool leaves_connection_usable() const { return complete_ && reusable_; }

private:
    std::string response_head(Response& response);

    Socket& socket_;
    Reader& reader_;
    const Patience& patience_;
    const Fields& common_headers_;
    Head request_;
    std::string path_;
    Fields query_;
    int status_ = 0;
    bool complete_ = false;
    bool reusable_ = false;
};

}  // namespace grader::http
