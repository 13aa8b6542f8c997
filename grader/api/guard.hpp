#pragma once

#include <string>
#include <vector>

#include "grader/api/router.hpp"

namespace grader {

/// Decides who may use the daemon. Its checks throw http::Refusal.
class Guard {
public:
    Guard(const std::string& token, http::Address listening, std::vector<http::Url> public_urls);

    /// Keeps out the pages of other sites: by Origin, and by Host those whose name was pointed at this machine.
    void check_site(const http::Head& request) const;

    /// Returns the participant that `identify` knows by the request's token, or nothing if that is the operator's.
    using Identifier = std::function<std::optional<ParticipantAccess>(const std::string& token)>;
    [[nodiscard]] std::optional<ParticipantAccess> check_permission(const http::Head& request, Permission needed,
                                                                    const Identifier& identify) const;

private:
    [[nodiscard]] bool is_own_name(const http::Address& host) const;

    std::string token_digest_;
    http::Address listening_;
    std::vector<http::Url> public_urls_;
};

}  // namespace grader
