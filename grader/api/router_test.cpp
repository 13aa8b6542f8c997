#include "grader/api/router.hpp"

#include <gtest/gtest.h>

#include "grader/api/request_handler.hpp"
#include "grader/store/store.hpp"

namespace grader {
namespace {

int status_after(const std::function<void()>& work) {
    try {
        work();
        return 200;
    } catch (const http::Refusal& refusal) {
        return refusal.status();
    }
}

}  // namespace

TEST(Router, TakesTheLongestPatternThatFits) {
    const Router router{{{"GET", "/p/{id}"}, {"DELETE", "/p/{id}"}}, {{"GET", "/p/{id}/statement"}}};
    EXPECT_EQ(router.find("GET", "/p/boj/1/statement").pattern, "/p/{id}/statement");
    EXPECT_EQ(router.find("HEAD", "/p/boj/1").pattern, "/p/{id}");
    EXPECT_EQ(status_after([&] { std::ignore = router.find("GET", "/p/"); }), 404);
    EXPECT_EQ(status_after([&] { std::ignore = router.find("PUT", "/p/1"); }), 405);
}

TEST(Guard, ARouteThatDeclaresNoPermissionIsRefusedToAll) {
    const Guard guard("secret", {"127.0.0.1", 7410}, {});
    const auto status = [&](Permission needed, const std::string& authorization) {
        const auto identify = [](const std::string& token) {
            return token == "ann" ? std::optional(ParticipantAccess()) : std::nullopt;
        };
        return status_after([&] {
            std::ignore = guard.check_permission({.headers = {{"Authorization", authorization}}}, needed, identify);
        });
    };
    EXPECT_EQ(status(Route().permission, "Bearer secret"), 403);
    EXPECT_EQ(status(Permission::Anyone, ""), 200);
    EXPECT_EQ(status(Permission::Operator, "bearer secret"), 200);
    EXPECT_EQ(status(Permission::Participant, "Bearer ann"), 200);
    for (const Permission needed : {Permission::Nobody, Permission::Operator, Permission::Judge0Client})
        EXPECT_EQ(status(needed, "Bearer ann"), 403);
    for (const char* wrong : {"", "Bearer", "Bearer secre", "Basic secret"})
        EXPECT_EQ(status(Permission::Operator, wrong), 401);
}

TEST(Guard, KeepsOutOtherSites) {
    const Guard guard("secret", {"127.0.0.1", 7410}, {{true, {"judge.example.org", 443}}});
    const auto status = [&](const http::Fields& headers) {
        return status_after([&] { guard.check_site({.headers = headers}); });
    };
    EXPECT_EQ(status({{"Host", "localhost:9"}, {"Origin", "http://localhost:9"}}), 200);
    EXPECT_EQ(status({{"Host", "judge.example.org"}, {"Origin", "https://judge.example.org"}}), 200);
    EXPECT_EQ(status({{"Host", "other.example.org"}}), 403);
    EXPECT_EQ(status({{"Host", "localhost:9"}, {"Origin", "http://localhost:8"}}), 403);
}

TEST(Refusal, TheStatusFollowsFromTheScope) {
    EXPECT_EQ(refusal_for(InputError("any", "", Scope::Submission)).status(), 400);
    EXPECT_EQ(refusal_for(InputError("any", "")).status(), 400);
    EXPECT_EQ(refusal_for(InputError("any", "", Scope::Problem)).status(), 500);
    EXPECT_EQ(refusal_for(InputError("any", "", Scope::Problem)).scope(), Scope::Problem);
    EXPECT_EQ(refusal_for(Error("any", "")).status(), 500);
    EXPECT_EQ(refusal_for(InputError("unknown_problem", "", Scope::Problem)).status(), 404);
    EXPECT_EQ(refusal_for(InputError("source_too_large", "", Scope::Submission)).status(), 413);
    EXPECT_EQ(refusal_for(QueueFull("")).status(), 429);

    const http::Refusal away = refusal_for(StoreUnavailable("cannot reach db.example.org"));
    EXPECT_EQ(away.status(), 503);
    EXPECT_TRUE(http::find_field(away.headers(), "Retry-After"));
    EXPECT_EQ(std::string(away.what()).find("example"), std::string::npos);
}

}  // namespace grader
