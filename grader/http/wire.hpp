#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "grader/http/message.hpp"
#include "grader/http/socket.hpp"

namespace grader::http {

inline constexpr std::size_t max_head_bytes = 16 * 1024;

/// Reads the HTTP/1 messages that arrive on a socket, one after another. It keeps Boost.Beast in one file.
/// What is not HTTP, or has too large a head, throws Refusal; the socket's exceptions pass through.
class Reader {
public:
    enum class Expect { Requests, Responses };

    Reader(Socket& socket, Expect expect);
    ~Reader();

    /// Waits for the first byte of the next message. False if the other side closed instead.
    bool await_message(Clock::time_point deadline);

    Head read_head(Clock::time_point deadline);

    /// Hands the next pieces of the body to `sink`. Call it while !finished().
    void read_some_body(const Sink& sink, Clock::time_point deadline);

    /// These describe the message whose head was read last.
    [[nodiscard]] bool finished() const;
    [[nodiscard]] bool keep_alive() const;
    [[nodiscard]] bool is_version_1_0() const;
    [[nodiscard]] std::optional<std::uint64_t> content_length() const;

    class Parser;

private:
    bool receive(Clock::time_point deadline);

    Socket& socket_;
    Expect expect_;
    std::string received_;
    std::unique_ptr<Parser> parser_;
};

/// A request's head if it has a method, else a response's. Throws Error if a field would break out of its line.
std::string head_text(const Head& head);

}  // namespace grader::http
