#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grader/base/fd.hpp"
#include "grader/sandbox/run.hpp"

namespace grader::helper {

/// From this version on, Landlock itself keeps signals inside a run.
inline constexpr int landlock_with_scopes = 6;

/// From this version on, Landlock itself guards truncation.
inline constexpr int landlock_with_truncate = 3;

/// The files that a program may reach at the landlock level. Each run gets a domain of its own, which keeps it from
/// its box as from everything else.
class LandlockRules {
public:
    LandlockRules(int version, const View& view, const std::vector<std::string>& share_paths, const fs::path& scratch);

    /// For one RunConfinement.
    [[nodiscard]] Fd make_ruleset() const;

private:
    struct Rule {
        Fd path;
        std::uint64_t access;
    };

    void allow(const fs::path& path, std::uint64_t access);

    int version_;
    std::uint64_t handled_;
    std::vector<Rule> rules_;
};

}  // namespace grader::helper
