#include "grader/api/request_handler.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "grader/api/routes.hpp"
#include "grader/base/log.hpp"

namespace grader {
namespace {

constexpr const char* content_security_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

int status_of(const Error& error) {
    const std::string& code = error.code();
    if (code == "queue_full") return 429;
    if (code == "store_unavailable" || code == "shutting_down") return 503;
    if (code == "unknown_problem" || code == "unknown_submission" || code == "unknown_batch") return 404;
    // A problem is the operator's, so a client can do no more about it than about the host.
    if (error.scope() == Scope::Host || error.scope() == Scope::Problem) return 500;
    return code.ends_with("too_large") ? 413 : 400;
}

/// The refusals of the HTTP layer know only their status.
http::Response refusal_as_json(http::Refusal refusal) {
    if (refusal.scope() == Scope::Host && refusal.status() < 500 && refusal.status() != 429) {
        refusal.set_scope(refusal.status() == 413 ? Scope::Submission : Scope::Request);
    }
    return {.content_type = "application/json", .body = error_document(refusal) + "\n"};
}

}  // namespace

http::Refusal refusal_for(const Error& error) {
    const int status = status_of(error);
    // The store's own message names its place.
    const bool hidden = error.code() == "store_unavailable";
    http::Refusal refusal(status, error.code(),
                          hidden ? "the daemon's store is unavailable; try again shortly" : error.what(),
                          status == 429 || status == 503 ? http::Fields{{"Retry-After", "1"}} : http::Fields());
    refusal.set_scope(error.scope());
    return refusal;
}

http::Service json_service(std::function<void(http::Exchange&)> handle) {
    const auto guarded = [handle = std::move(handle)](http::Exchange& exchange) {
        const std::string request = exchange.request().method + " " + exchange.path();
        const auto refusal = [&](const Error& error) {
            (status_of(error) == 500 ? log::error : log::debug)(fmt::format("{} failed: {}", request, error.what()));
            return refusal_for(error);
        };
        log::debug(request);
        try {
            handle(exchange);
        } catch (const http::Refusal&) {
            throw;
        } catch (const http::ConnectionLost&) {
            throw;
        } catch (const Interrupted&) {
            throw refusal(Error("shutting_down", "the daemon is shutting down"));
        } catch (const Error& error) {
            throw refusal(error);
        } catch (const std::exception& error) {
            throw refusal(Error("internal_error", error.what()));
        }
    };
    return {.handle = guarded, .explain = refusal_as_json};
}

http::Service api_service(const Guard& guard, const std::atomic<Api*>& api) {
    http::Service service = json_service([&](http::Exchange& exchange) {
        const std::string& path = exchange.path();
        // A load balancer's probe names whatever host it likes.
        if (path != "/healthz" && path != "/readyz") guard.check_site(exchange.request());
        if (Api* ready = api.load()) {
            const auto authorize = [&](Permission needed) { guard.check_permission(exchange.request(), needed); };
            return ready->router.dispatch(*ready, exchange, authorize);
        }
        if (path != "/healthz") throw StoreUnavailable("the store has not answered yet");
        exchange.respond({200, "application/json", document_text({{"status", "ok"}}) + "\n"});
    });
    service.common_headers = {{"Content-Security-Policy", content_security_policy},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Referrer-Policy", "no-referrer"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Cache-Control", "no-store"}};
    return service;
}

}  // namespace grader
