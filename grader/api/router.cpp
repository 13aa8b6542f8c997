#include "grader/api/router.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr std::size_t piece_bytes = 48 * KiB;

/// What stands for the placeholder, which may hold slashes; nothing if the path does not fit.
std::optional<std::string_view> match_pattern(std::string_view pattern, std::string_view path) {
    const std::size_t open = pattern.find('{');
    if (open == std::string_view::npos) return pattern == path ? std::optional<std::string_view>("") : std::nullopt;
    const std::string_view after = pattern.substr(pattern.find('}') + 1);
    if (path.size() <= open + after.size() || !path.starts_with(pattern.substr(0, open)) || !path.ends_with(after)) {
        return std::nullopt;
    }
    return path.substr(open, path.size() - open - after.size());
}

void check_parameters(const Route& route, const http::Fields& query) {
    for (const auto& [name, value] : query) {
        if (std::ranges::count(route.parameters, name) == 0) {
            throw InputError("bad_parameter",
                             fmt::format("{} is no parameter of this route, which takes: {}", quote(name),
                                         route.parameters.empty() ? "none" : join(route.parameters, ", ")));
        }
        if (!is_utf8(value) || value.find('\0') != std::string::npos) {
            throw InputError("bad_parameter", name + " must be UTF-8 text");
        }
    }
}

}  // namespace

std::string Request::parameter(std::string_view name, const std::string& otherwise) const {
    const std::string value = http::find_field(exchange.query(), name).value_or("");
    return value.empty() ? otherwise : value;
}

bool Request::flag(std::string_view name, bool otherwise) const {
    const std::optional<std::string> given = http::find_field(exchange.query(), name);
    if (!given) return otherwise;
    const std::string value = to_lower(*given);
    if (value == "true" || value == "1" || value.empty()) return true;
    if (value == "false" || value == "0") return false;
    throw InputError("bad_parameter", fmt::format("{} must be true or false, not {}", name, quote(*given)));
}

std::size_t Request::number(std::string_view name, std::size_t otherwise, std::size_t least, std::size_t most) const {
    const std::string text = parameter(name);
    if (text.empty()) return otherwise;
    const auto value = parse_integer<std::size_t>(text);
    if (value && *value >= least && *value <= most) return *value;
    throw InputError("bad_parameter", fmt::format("{} must be a whole number from {} to {}", name, least, most));
}

void Request::reply(std::string json, int status, http::Fields headers) const {
    exchange.respond({status, "application/json", std::move(json += '\n'), std::move(headers)});
}

void Request::reply_in_pieces(http::Response head, const std::function<void(const TextSink&)>& write) const {
    std::string pending;
    write([&](std::string_view text) {
        pending += text;
        if (pending.size() < piece_bytes) return;
        if (exchange.status() == 0) exchange.begin_stream(head);
        exchange.send(pending);
        pending.clear();
    });
    if (exchange.status() == 0) {
        head.body = std::move(pending);
        return exchange.respond(std::move(head));
    }
    exchange.send(pending);
    exchange.end_stream();
}

http::Fields as_attachment(const std::string& file_name) {
    return {{"Content-Disposition", "attachment; filename=\"" + file_name + "\""}};
}

Router::Router(std::initializer_list<std::vector<Route>> groups) {
    for (const std::vector<Route>& group : groups) {
        for (const Route& route : group) static_cast<Route&>(routes_.emplace_back()) = route;
    }
}

const Router::CountedRoute& Router::find(const std::string& method, const std::string& path) const {
    const CountedRoute* best = nullptr;
    std::vector<std::string> allowed;
    for (const CountedRoute& route : routes_) {
        if (!match_pattern(route.pattern, path)) continue;
        if (std::ranges::count(allowed, route.method) == 0) allowed.push_back(route.method);
        const bool fits = route.method == (method == "HEAD" ? "GET" : method);
        if (fits && (best == nullptr || route.pattern.size() > best->pattern.size())) best = &route;
    }
    if (best != nullptr) return *best;
    if (allowed.empty()) {
        throw http::Refusal(404, "unknown_route",
                            "there is nothing at " + quote(path) + "; /openapi.json lists the routes");
    }
    throw http::Refusal(405, "method_not_allowed", quote(path) + " takes only " + join(allowed, " and "),
                        {{"Allow", join(allowed, ", ")}});
}

void Router::dispatch(Api& api, http::Exchange& exchange, const Authorizer& authorize) const {
    std::string path = exchange.path();
    if (path.starts_with("/judge0/") && path.ends_with('/')) path.pop_back();  // Judge0's own examples have one.
    const CountedRoute& route = find(exchange.request().method, path);
    std::optional<ParticipantAccess> participant = authorize(route.permission);
    if (!participant) ++route.requests;  // The counts are public, and would show through a frozen scoreboard.
    if (path.starts_with("/api/")) check_parameters(route, exchange.query());
    const std::string id = http::percent_decode(*match_pattern(route.pattern, path));
    if (!is_utf8(id)) throw InputError("malformed_request", "the path must be UTF-8");
    route.handler({api, exchange, id, std::move(participant)});
}

}  // namespace grader
