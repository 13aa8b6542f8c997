#pragma once

#include <atomic>
#include <deque>
#include <functional>

#include "grader/api/participants.hpp"
#include "grader/codec/json.hpp"
#include "grader/http/exchange.hpp"
#include "grader/http/url.hpp"
#include "grader/report/export.hpp"

namespace grader {

struct Api;

/// A request that has found its route.
struct Request {
    Api& api;
    http::Exchange& exchange;
    std::string id;                                ///< What stood for the route's placeholder, decoded.
    std::optional<ParticipantAccess> participant;  ///< Present if the token is a participant's.

    /// `otherwise` if it is absent or empty.
    [[nodiscard]] std::string parameter(std::string_view name, const std::string& otherwise = "") const;

    /// These two throw InputError("bad_parameter").
    [[nodiscard]] bool flag(std::string_view name, bool otherwise = false) const;
    [[nodiscard]] std::size_t number(std::string_view name, std::size_t otherwise, std::size_t least,
                                     std::size_t most) const;

    void reply(std::string json, int status = 200, http::Fields headers = {}) const;

    /// Sends what `write` gives its sink. A failure before the first few dozen KiB still gets its error status.
    void reply_in_pieces(http::Response head, const std::function<void(const TextSink&)>& write) const;
};

/// The header that makes a response a download.
http::Fields as_attachment(const std::string& file_name);

/// Who may call a route.
enum class Permission {
    Nobody,  ///< What a route gets that declares none.
    Anyone,
    Operator,
    Participant,   ///< The operator too. The handler keeps a participant to what is theirs.
    Judge0Client,  ///< The operator, with the token in X-Auth-Token.
};

/// Throws unless the request has a permission, and returns the participant whose it is.
using Authorizer = std::function<std::optional<ParticipantAccess>(Permission)>;

struct Route {
    std::string method;
    std::string pattern;  ///< With at most one placeholder, as in "/api/v1/submissions/{id}/events".
    Permission permission = Permission::Nobody;
    std::function<void(const Request&)> handler;
    std::vector<std::string> parameters;  ///< Under /api, any other query parameter is refused.
};

class Router {
public:
    struct CountedRoute : Route {
        mutable std::atomic<std::uint64_t> requests = 0;
    };

    Router(std::initializer_list<std::vector<Route>> groups);

    /// The route with the longest pattern that fits. Throws http::Refusal if there is none.
    [[nodiscard]] const CountedRoute& find(const std::string& method, const std::string& path) const;

    /// Finds the route, has `authorize` check its permission, and calls it.
    void dispatch(Api& api, http::Exchange& exchange, const Authorizer& authorize) const;

    [[nodiscard]] const std::deque<CountedRoute>& routes() const { return routes_; }

private:
    std::deque<CountedRoute> routes_;
};

}  // namespace grader
