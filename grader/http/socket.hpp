#pragma once

#include <chrono>
#include <memory>
#include <string_view>

#include "grader/base/fd.hpp"
#include "grader/http/url.hpp"

namespace grader::http {

using Clock = std::chrono::steady_clock;

class TlsSession;

/// A TCP connection whose every wait has a deadline. A wait throws ConnectionLost, or Interrupted once `stop` asks.
class Socket {
public:
    Socket(Fd fd, std::stop_token stop);
    Socket(Socket&&) noexcept;
    ~Socket();

    static Socket connect(const Url& url, Clock::time_point deadline, const std::stop_token& stop);

    /// 0 at the end of the stream.
    std::size_t read_some(char* buffer, std::size_t size, Clock::time_point deadline);

    /// Gives up when the other side takes nothing for `patience`.
    void write(std::string_view bytes, Clock::duration patience);

    [[nodiscard]] bool peer_has_closed() const;

    /// Ends our side and discards what still arrives, since closing on unread data would take our answer with it.
    void linger(Clock::time_point deadline) noexcept;

private:
    void wait_for(short events, Clock::time_point deadline) const;

    Fd fd_;
    std::stop_token stop_;
    std::unique_ptr<TlsSession> tls_;
};

struct Listener {
    Fd fd;
    Address address;  ///< Numeric, with the port that the system chose for port 0.
};

/// Throws InputError("cannot_listen").
Listener listen_on(const Address& address);

}  // namespace grader::http
