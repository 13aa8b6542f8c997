#include "grader/api/router.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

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

void check_parameters(const Router::Route& route, const http::Fields& query) {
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

std::string RoutedRequest::parameter(std::string_view name) const {
    return http::find_field(exchange.query(), name).value_or("");
}

bool RoutedRequest::flag(std::string_view name, bool otherwise) const {
    const std::optional<std::string> given = http::find_field(exchange.query(), name);
    if (!given) return otherwise;
    const std::string value = to_lower(*given);
    if (value == "true" || value == "1" || value.empty()) return true;
    if (value == "false" || value == "0") return false;
    throw InputError("bad_parameter", fmt::format("{} must be true or false, not {}", name, quote(*given)));
}

std::size_t RoutedRequest::number(std::string_view name, std::size_t otherwise, std::size_t least,
                                  std::size_t most) const {
    const std::string text = parameter(name);
    if (text.empty()) return otherwise;
    const auto value = parse_integer<std::size_t>(text);
    if (value && *value >= least && *value <= most) return *value;
    throw InputError("bad_parameter", fmt::format("{} must be a whole number from {} to {}", name, least, most));
}

void RoutedRequest::reply(int status, std::string json, http::Fields headers) const {
    exchange.respond({status, "application/json", std::move(json += '\n'), std::move(headers)});
}

void RoutedRequest::reply_in_pieces(http::Response head, const std::function<void(const TextSink&)>& write) const {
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

Json new_document() {
    Json json;
    json["schema"] = json_schema_version;
    return json;
}

std::string with_member(std::string object, std::string_view key, std::string_view json) {
    object.erase(object.rfind('}'));
    return object += fmt::format(",\"{}\":{}}}", key, json.empty() ? "null" : json);
}

void Router::add(std::string method, std::string pattern, std::vector<std::string> parameters, Handler handler) {
    Route& route = routes_.emplace_back();
    route.method = std::move(method);
    route.pattern = std::move(pattern);
    route.parameters = std::move(parameters);
    route.handler = std::move(handler);
}

void Router::dispatch(http::Exchange& exchange) const {
    const std::string& path = exchange.path();
    const std::string method = exchange.request().method == "HEAD" ? "GET" : exchange.request().method;
    const Route* best = nullptr;
    std::vector<std::string> allowed;
    for (const Route& route : routes_) {
        if (!match_pattern(route.pattern, path)) continue;
        if (std::ranges::count(allowed, route.method) == 0) allowed.push_back(route.method);
        if (route.method == method && (best == nullptr || route.pattern.size() > best->pattern.size())) best = &route;
    }
    if (allowed.empty())
        throw http::Refusal(404, "unknown_route",
                            "there is nothing at " + quote(path) + "; /openapi.json lists the routes");
    if (best == nullptr) {
        throw http::Refusal(405, "method_not_allowed", quote(path) + " takes only " + join(allowed, " and "),
                            {{"Allow", join(allowed, ", ")}});
    }
    ++best->requests;
    if (path.starts_with("/api/")) check_parameters(*best, exchange.query());
    const std::string id = http::percent_decode(*match_pattern(best->pattern, path));
    if (!is_utf8(id)) throw InputError("malformed_request", "the path must be UTF-8");
    best->handler({exchange, id});
}

}  // namespace grader
