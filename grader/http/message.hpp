#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grader/base/error.hpp"

namespace grader::http {

using Clock = std::chrono::steady_clock;
using Sink = std::function<void(std::string_view)>;

/// Header fields, or the parameters of a query.
using Fields = std::vector<std::pair<std::string, std::string>>;

/// The first value under a name, in any letter case.
std::optional<std::string> find_field(const Fields& fields, std::string_view name);

/// "Name: value". Throws Error if the value would break out of its line.
std::string header_line(const std::string& name, const std::string& value);

/// The start of a request.
struct Head {
    std::string method;
    std::string target;
    Fields headers;

    [[nodiscard]] std::optional<std::string> header(std::string_view name) const { return find_field(headers, name); }
};

struct Response {
    int status = 200;
    std::string content_type;
    std::string body;
    Fields headers;
};

/// A request that is answered with an error status.
class Refusal : public Error {
public:
    Refusal(int status, std::string code, const std::string& message, Fields headers = {})
        : Error(std::move(code), message), status_(status), headers_(std::move(headers)) {}

    [[nodiscard]] int status() const { return status_; }
    [[nodiscard]] const Fields& headers() const { return headers_; }

private:
    int status_;
    Fields headers_;
};

/// The other side cannot be reached, went away or took too long.
class ConnectionLost : public Error {
public:
    explicit ConnectionLost(const std::string& message) : Error("connection_lost", message) {}
};

}  // namespace grader::http
