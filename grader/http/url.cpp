#include "grader/http/url.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "grader/base/text.hpp"
#include "grader/http/curl.hpp"

namespace grader::http {
namespace {

/// The port is `default_port` unless the text names one.
std::optional<Url> read_url(const std::string& text, std::optional<std::uint16_t> default_port) {
    const std::unique_ptr<CURLU, void (*)(CURLU*)> url(LIBCURL(curl_url)(), LIBCURL(curl_url_cleanup));
    if (text.find_first_of(std::string_view("?#\0", 3)) != std::string::npos ||
        LIBCURL(curl_url_set)(url.get(), CURLUPART_URL, text.c_str(), 0) != CURLUE_OK) {
        return std::nullopt;
    }
    const auto part = [&](CURLUPart which) {
        char* value = nullptr;
        LIBCURL(curl_url_get)(url.get(), which, &value, 0);
        const std::unique_ptr<char, void (*)(void*)> owner(value, LIBCURL(curl_free));
        return value == nullptr ? std::nullopt : std::optional<std::string>(value);
    };
    const auto port = part(CURLUPART_PORT) ? parse_integer<std::uint16_t>(*part(CURLUPART_PORT)) : default_port;
    if (!port || part(CURLUPART_USER) || part(CURLUPART_ZONEID)) return std::nullopt;
    std::string host = to_lower(part(CURLUPART_HOST).value_or(""));
    std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
    std::string path = part(CURLUPART_PATH).value_or("");
    path.erase(path.find_last_not_of('/') + 1);
    return Url{part(CURLUPART_SCHEME) == "https", {host, *port}, path};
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
    if (text.find('/') != std::string_view::npos) return std::nullopt;
    const std::optional<Url> url = read_url("http://" + std::string(text), default_port);
    return url ? std::optional(url->address) : std::nullopt;
}

std::string Url::text() const {
    std::string authority = address.text();
    if (address.port == (tls ? 443 : 80)) authority.erase(authority.rfind(':'));
    return (tls ? "https://" : "http://") + authority + path;
}

std::optional<Url> parse_url(std::string_view text) {
    const bool tls = to_lower(text).starts_with("https://");
    if (!tls && !to_lower(text).starts_with("http://")) return std::nullopt;
    return read_url(std::string(text), tls ? 443 : 80);
}

std::string percent_encode(std::string_view text) {
    std::string encoded;
    for (const char c : text) {
        const bool unreserved =
            is_digit(c) || is_letter(c) || std::string_view("-._~").find(c) != std::string_view::npos;
        encoded += unreserved ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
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
