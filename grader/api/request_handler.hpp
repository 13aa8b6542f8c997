#pragma once

#include <atomic>

#include "grader/api/guard.hpp"
#include "grader/api/router.hpp"
#include "grader/http/server.hpp"

namespace grader {

/// A refusal as the usual error document.
http::Response refusal_as_json(const http::Refusal& refusal);

/// `handle`, with each of its failures turned into a refusal with the fitting status.
std::function<void(http::Exchange&)> refusing_failures(std::function<void(http::Exchange&)> handle);

/// What every request passes: the guard and the router. While `router`
/// is null, as before the store first answers, all but /healthz gets 503.
http::Service front_door(const Guard& guard, const std::atomic<const Router*>& router);

}  // namespace grader
