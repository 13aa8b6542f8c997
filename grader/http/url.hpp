#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "grader/http/message.hpp"

namespace grader::http {

struct Address {
    std::string host;  ///< In lower case; an IPv6 address has no brackets.
    std::uint16_t port = 0;

    /// As in "127.0.0.1:7410" or "[::1]:7410".
    [[nodiscard]] std::string text() const;

    /// "localhost", or a numeric loopback address.
    [[nodiscard]] bool is_loopback() const;
    [[nodiscard]] bool is_numeric() const;

    bool operator==(const Address&) const = default;
};

/// "HOST:PORT", or "HOST" where there is a default port. This and parse_url() load libcurl.
std::optional<Address> parse_address(std::string_view text, std::optional<std::uint16_t> default_port = std::nullopt);

struct Url {
    bool tls = false;
    Address address;
    std::string path;  ///< Without a final slash.

    [[nodiscard]] std::string text() const;
};

/// An http or https URL with no user, query or fragment.
std::optional<Url> parse_url(std::string_view text);

/// Leaves only letters, digits and "-._~" as they are.
std::string percent_encode(std::string_view text);

/// Both throw Refusal(400) for a broken escape or an escaped NUL.
std::string percent_decode(std::string_view text);
Fields parse_query(std::string_view query);

/// With its "?", unless there are no parameters.
std::string query_text(const Fields& parameters);

}  // namespace grader::http
