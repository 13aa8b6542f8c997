#include "grader/http/url.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader::http {
namespace {

bool is_unreserved(char c) {
    return is_digit(c) || is_letter(c) || std::string_view("-._~").find(c) != std::string_view::npos;
}

}  // namespace

std::string Address::text() const {
    return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + std::to_string(port);
}

bool Address::is_loopback() const {
    return host == "localhost" || host == "::1" || (host.starts_with("127.") && is_numeric());
}

bool Address::is_numeric() const {
    in6_addr ignored{};
    return inet_pton(AF_INET, host.c_str(), &ignored) == 1 || inet_pton(AF_INET6, host.c_str(), &ignored) == 1;
}

std::optional<Address> parse_address(std::string_view text, std::optional<std::uint16_t> default_port) {
    Address address;
    std::string_view rest;
    if (text.starts_with('[')) {
        const std::size_t end = text.find(']');
        if (end == std::string_view::npos) return std::nullopt;
        address.host = to_lower(text.substr(1, end - 1));
        if (address.host.find('\0') != std::string::npos || !address.is_numeric()) return std::nullopt;
        rest = text.substr(end + 1);
    } else {
        address.host = to_lower(text.substr(0, text.find(':')));
        if (address.host.empty() || !std::ranges::all_of(address.host, is_unreserved)) return std::nullopt;
        rest = text.substr(address.host.size());
    }
    std::optional<std::uint16_t> port = rest.empty() ? default_port : std::nullopt;
    if (rest.starts_with(':')) port = parse_integer<std::uint16_t>(rest.substr(1));
    if (!port) return std::nullopt;
    address.port = *port;
    return address;
}

std::string Url::text() const {
    std::string authority = address.text();
    if (address.port == (tls ? 443 : 80)) authority.erase(authority.rfind(':'));
    return (tls ? "https://" : "http://") + authority + path;
}

std::optional<Url> parse_url(std::string_view text) {
    const std::size_t scheme_end = text.find("://");
    const std::string scheme = to_lower(text.substr(0, scheme_end));
    if (scheme_end == std::string_view::npos || (scheme != "http" && scheme != "https")) return std::nullopt;
    text.remove_prefix(scheme_end + 3);
    while (text.ends_with('/')) text.remove_suffix(1);
    const std::string_view authority = text.substr(0, text.find('/'));
    const std::string_view path = text.substr(authority.size());
    const bool tls = scheme == "https";
    const std::optional<Address> address = parse_address(authority, tls ? 443 : 80);
    const auto fits_path = [](char c) { return is_unreserved(c) || c == '/' || c == '%'; };
    if (!address || !std::ranges::all_of(path, fits_path)) return std::nullopt;
    return Url{tls, *address, std::string(path)};
}

std::string percent_encode(std::string_view text) {
    std::string encoded;
    for (const char c : text) {
        encoded += is_unreserved(c) ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

std::string percent_decode(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        auto byte = static_cast<unsigned char>(text[at]);
        if (byte == '%') {
            byte = parse_integer<unsigned char>(text.substr(at + 1, 2), 16).value_or(0);
            if (at + 2 >= text.size() || byte == 0) {
                throw Refusal(400, "malformed_request", "the URL has a broken escape at " + quote(text.substr(at, 3)));
            }
            at += 2;
        }
        decoded += static_cast<char>(byte);
    }
    return decoded;
}

Fields parse_query(std::string_view query) {
    Fields parameters;
    const std::string spaced = replace_all(query, "+", " ");
    for (const std::string_view pair : split(spaced, '&')) {
        if (pair.empty()) continue;
        const std::size_t equals = std::min(pair.find('='), pair.size());
        parameters.emplace_back(percent_decode(pair.substr(0, equals)),
                                percent_decode(pair.substr(std::min(equals + 1, pair.size()))));
    }
    return parameters;
}

std::string query_text(const Fields& parameters) {
    std::string text;
    for (const auto& [name, value] : parameters) {
        text += (text.empty() ? "?" : "&") + percent_encode(name) + "=" + percent_encode(value);
    }
    return text;
}

}  // namespace grader::http
