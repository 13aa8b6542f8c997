#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grader/codec/json.hpp"
#include "grader/http/exchange.hpp"
#include "grader/http/url.hpp"
#include "grader/report/export.hpp"

namespace grader {

/// A request that has found its route.
struct RoutedRequest {
    http::Exchange& exchange;
    std::string id;  ///< What stood for the route's placeholder, decoded.

    /// Empty if it is absent.
    [[nodiscard]] std::string parameter(std::string_view name) const;

    /// These two throw InputError("bad_parameter").
    [[nodiscard]] bool flag(std::string_view name, bool otherwise = false) const;
    [[nodiscard]] std::size_t number(std::string_view name, std::size_t otherwise, std::size_t least,
                                     std::size_t most) const;

    void reply(int status, std::string json, http::Fields headers = {}) const;

    /// Sends what `write` gives its sink. A failure before the first few dozen KiB still gets its error status.
    void reply_in_pieces(http::Response head, const std::function<void(const TextSink&)>& write) const;
};

/// An object that holds only "schema".
Json new_document();

/// Adds a member whose value is JSON text already, such as a stored report; an empty text is null.
std::string with_member(std::string object, std::string_view key, std::string_view json);

class Router {
public:
    using Handler = std::function<void(const RoutedRequest&)>;

    struct Route {
        std::string method;
        std::string pattern;  ///< With at most one placeholder, as in "/api/v1/submissions/{id}/events".
        std::vector<std::string> parameters;
        Handler handler;
        mutable std::atomic<std::uint64_t> requests = 0;
    };

    /// Under /api, a query parameter other than `parameters` is refused.
    void add(std::string method, std::string pattern, std::vector<std::string> parameters, Handler handler);

    /// Takes the longest pattern that fits. Throws http::Refusal if there is none.
    void dispatch(http::Exchange& exchange) const;

    [[nodiscard]] const std::deque<Route>& routes() const { return routes_; }

private:
    std::deque<Route> routes_;
};

}  // namespace grader
