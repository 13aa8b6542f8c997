#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "grader/http/url.hpp"

namespace grader::http {

/// A client's TLS over a non-blocking socket, with the server's certificate checked against the system's authorities.
/// OpenSSL is loaded at the first use, which spares every other command its start-up time.
class TlsSession {
public:
    struct Step {
        std::size_t bytes = 0;
        short wait_for = 0;  ///< If not 0, poll for these events and repeat the call.
    };

    /// Throws Error("tls_failed") if OpenSSL is missing.
    TlsSession(int fd, const Address& server);

    /// Throws Error("tls_failed") with the reason.
    Step handshake();

    /// Both throw ConnectionLost.
    Step read(char* buffer, std::size_t size);
    Step write(std::string_view bytes);

private:
    Step step_from(int result);

    std::string server_;
    std::shared_ptr<void> ssl_;
};

}  // namespace grader::http
