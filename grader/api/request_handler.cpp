#include "grader/api/request_handler.hpp"

#include <fmt/core.h>

#include "grader/api/routes.hpp"
#include "grader/base/log.hpp"

namespace grader {
namespace {

constexpr const char* content_security_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

int status_of_input_error(std::string_view code) {
    if (code == "unknown_problem" || code == "unknown_submission" || code == "unknown_batch") return 404;
    return code.ends_with("too_large") ? 413 : 400;
}

[[noreturn]] void rethrow_as_refusal(const http::Exchange& exchange) {
    const http::Fields retry_soon{{"Retry-After", "1"}};
    const auto failure = [&](const std::string& code, const std::exception& error) {
        log::error(fmt::format("{} {} failed: {}", exchange.request().method, exchange.path(), error.what()));
        return http::Refusal(500, code, error.what());
    };
    try {
        throw;
    } catch (const http::Refusal&) {
        throw;
    } catch (const http::ConnectionLost&) {
        throw;
    } catch (const Interrupted&) {
        throw http::Refusal(503, "shutting_down", "the daemon is shutting down", retry_soon);
    } catch (const StoreUnavailable& error) {
        log::debug(error.what());
        throw http::Refusal(503, error.code(), "the daemon's store is unavailable; try again shortly", retry_soon);
    } catch (const QueueFull& error) {
        throw http::Refusal(429, error.code(), error.what(), retry_soon);
    } catch (const InputError& error) {
        throw http::Refusal(status_of_input_error(error.code()), error.code(), error.what());
    } catch (const Error& error) {
        throw failure(error.code(), error);
    } catch (const std::exception& error) {
        throw failure("internal_error", error);
    }
}

void pass_through(http::Exchange& exchange, const Guard& guard, const Router* router) {
    const std::string& path = exchange.path();
    // A load balancer's probe names whatever host it likes.
    if (path != "/healthz" && path != "/readyz") guard.check_site(exchange.request());
    if (path == "/api" || path.starts_with("/api/")) guard.check_token(exchange.request());
    if (router != nullptr) return router->dispatch(exchange);
    if (path != "/healthz") throw StoreUnavailable("the store has not answered yet");
    show_health({exchange});
}

}  // namespace

http::Response refusal_as_json(const http::Refusal& refusal) {
    return {.content_type = "application/json", .body = error_document(refusal.code(), refusal.what()) + "\n"};
}

std::function<void(http::Exchange&)> refusing_failures(std::function<void(http::Exchange&)> handle) {
    return [handle = std::move(handle)](http::Exchange& exchange) {
        log::debug(exchange.request().method + " " + exchange.path());
        try {
            handle(exchange);
        } catch (const std::exception&) {
            rethrow_as_refusal(exchange);
        }
    };
}

http::Service front_door(const Guard& guard, const std::atomic<const Router*>& router) {
    const auto handle = [&](http::Exchange& exchange) { pass_through(exchange, guard, router.load()); };
    return {.handle = refusing_failures(handle),
            .explain = refusal_as_json,
            .common_headers = {{"Content-Security-Policy", content_security_policy},
                               {"X-Content-Type-Options", "nosniff"},
                               {"Referrer-Policy", "no-referrer"},
                               {"Cross-Origin-Resource-Policy", "same-origin"},
                               {"Cache-Control", "no-store"}}};
}

}  // namespace grader
