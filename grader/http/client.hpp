#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "grader/http/url.hpp"

namespace grader::http {

struct Call {
    std::string method = "GET";
    std::string target;  ///< Beneath the URL's path, with its query.
    Fields headers;
    std::string_view body;
    Sink sink;  ///< If set, it takes the body of a 200 response piece by piece.
};

/// Calls one server over connections that it keeps open. Thread-safe.
class Client {
public:
    /// `stop` ends every wait.
    Client(Url url, std::stop_token stop);

    /// Throws ConnectionLost, also if the server is silent for a minute or does not speak HTTP, and Interrupted.
    Response call(const Call& call);

    /// Connects and sends nothing. Throws ConnectionLost if nobody listens.
    void check_reachable() const;

    [[nodiscard]] const Url& url() const { return url_; }

private:
    Url url_;
    std::stop_token stop_;
    std::mutex mutex_;
    std::vector<std::shared_ptr<void>> idle_;  ///< libcurl's multi handles, each with its open connection.
};

}  // namespace grader::http
