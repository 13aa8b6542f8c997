#pragma once

#include "grader/api/guard.hpp"
#include "grader/http/server.hpp"

namespace grader {

/// The answer to an error. Its status follows from the error's scope.
http::Refusal refusal_for(const Error& error);

/// A service that answers each failure of `handle` with its status and the usual error document.
http::Service json_service(std::function<void(http::Exchange&)> handle);

/// What every request to a daemon passes: the guard and the router. While `api` is null, as before the store first
/// answers, all but /healthz gets 503.
http::Service api_service(const Guard& guard, const std::atomic<Api*>& api);

}  // namespace grader
