#include "grader/api/request_handler.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "grader/api/routes.hpp"
#include "grader/base/log.hpp"

namespace grader {
namespace {

constexpr const char* content_security_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
    "font-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

int status_of(const Error& error) {
    const std::string& code = error.code();
    if (code == "queue_full" || code == "rate_limited") return 429;
    if (code == "store_unavailable" || code == "shutting_down") return 503;
    if (code == "unknown_problem" || code == "unknown_submission" || code == "unknown_batch" ||
        code == "unknown_assignment")
        return 404;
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

/// A participant is not told the cause of our own or a problem's failure, which may name or quote a secret test.
void dispatch(const Guard& guard, Api& api, http::Exchange& exchange) {
    bool is_participant = false;
    const auto hide = [&](const std::exception& error) {
        log::error(fmt::format("{} {} failed: {}", exchange.request().method, exchange.path(), error.what()));
        return http::Refusal(500, "judge_failed", "the judge failed, through no fault of yours; tell whoever runs it");
    };
    try {
        api.router.dispatch(api, exchange, [&](Permission needed) {
            const auto identify = std::bind_front(&Participants::identify, &api.participants);
            std::optional<ParticipantAccess> participant = guard.check_permission(exchange.request(), needed, identify);
            is_participant = participant.has_value();
            return participant;
        });
    } catch (const http::Refusal&) {
        throw;
    } catch (const http::ConnectionLost&) {
        throw;
    } catch (const Error& error) {
        if (is_participant && (status_of(error) == 500 || error.scope() == Scope::Problem)) throw hide(error);
        throw;
    } catch (const Interrupted&) {
        throw;
    } catch (const std::exception& error) {
        if (is_participant) throw hide(error);
        throw;
    }
}

}  // namespace

http::Refusal refusal_for(const Error& error) {
    const int status = status_of(error);
    // The store's own message names its place.
    const bool hidden = error.code() == "store_unavailable";
    const auto* limited = dynamic_cast<const RateLimited*>(&error);
    const std::string wait = std::to_string(limited != nullptr ? limited->wait().count() : 1);
    http::Refusal refusal(status, error.code(),
                          hidden ? "the daemon's store is unavailable; try again shortly" : error.what(),
                          status == 429 || status == 503 ? http::Fields{{"Retry-After", wait}} : http::Fields());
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
        if (Api* ready = api.load()) return dispatch(guard, *ready, exchange);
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
