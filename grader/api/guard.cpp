#include "grader/api/guard.hpp"

#include <algorithm>

#include "grader/base/hash.hpp"
#include "grader/base/host.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr const char* public_url_advice = "; whoever runs it can allow that with 'grader serve --public-url'";

}  // namespace

Guard::Guard(const std::string& token, http::Address listening, std::vector<http::Url> public_urls)
    : token_digest_(sha256_hex(token)), listening_(std::move(listening)), public_urls_(std::move(public_urls)) {}

/// Any port will do, since a tunnel changes it.
bool Guard::is_own_name(const http::Address& host) const {
    const auto is_public = [&](const http::Url& url) { return url.address.host == host.host; };
    if (host.is_loopback() || host.host == listening_.host || std::ranges::any_of(public_urls_, is_public)) return true;
    return !listening_.is_loopback() && (host.is_numeric() || host.host == to_lower(host_name()));
}

void Guard::check_site(const http::Head& request) const {
    const std::string named = request.header("Host").value_or("");
    const std::optional<http::Address> host = http::parse_address(named, 80);
    if (!host || !is_own_name(*host)) {
        throw http::Refusal(403, "forbidden_host",
                            "this daemon does not answer to the host " + quote(named) + public_url_advice);
    }
    const std::optional<std::string> origin = request.header("Origin");
    if (!origin) return;
    const std::optional<http::Url> site = http::parse_url(*origin);
    const auto is_site = [&](const http::Url& url) { return url.tls == site->tls && url.address == site->address; };
    if (!site || !(is_site({false, *host}) || std::ranges::any_of(public_urls_, is_site))) {
        throw http::Refusal(403, "forbidden_origin",
                            "pages from " + quote(*origin) + " may not use this daemon; see --public-url");
    }
}

std::optional<ParticipantAccess> Guard::check_permission(const http::Head& request, Permission needed,
                                                         const Identifier& identify) const {
    if (needed == Permission::Anyone) return std::nullopt;
    if (needed == Permission::Nobody) throw http::Refusal(403, "forbidden", "nobody may use this route");
    const bool judge0 = needed == Permission::Judge0Client;
    const std::vector<std::string> words = split_words(request.header("Authorization").value_or(""));
    const std::string bearer = words.size() == 2 && to_lower(words[0]) == "bearer" ? words[1] : "";
    const std::string token = judge0 ? request.header("X-Auth-Token").value_or("") : bearer;
    // Comparing digests tells nothing of the token by its timing.
    if (sha256_hex(token) == token_digest_) return std::nullopt;
    if (std::optional<ParticipantAccess> participant = identify(token.empty() ? bearer : token)) {
        if (needed == Permission::Participant) return participant;
        throw http::Refusal(403, "forbidden", "a participant cannot use this route");
    }
    if (judge0)
        throw http::Refusal(401, "unauthorized", "this route needs the daemon's token in the header X-Auth-Token");
    throw http::Refusal(401, "unauthorized",
                        token.empty() ? "this route needs the header 'Authorization: Bearer TOKEN'"
                                      : "the token is wrong, or has been revoked",
                        {{"WWW-Authenticate", "Bearer"}});
}

}  // namespace grader
