#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/base/cache.hpp"
#include "grader/check/test_runner.hpp"
#include "grader/model/problem.hpp"

namespace grader {

/// A problem's own program or data failed. Its scope is Host, since whoever submitted can do nothing about it.
class ProblemFault : public Error {
public:
    using Error::Error;
};

/// A problem with all its inputs and answers on disk as clean files, and its checking programs built.
struct PreparedProblem {
    struct TestFiles {
        fs::path input;
        fs::path answer;
        /// We made the input, and one solution alone vouches for the answer. So a difference is reported, and is no WA.
        bool unconfirmed = false;
    };

    std::shared_ptr<const Problem> problem;  ///< With any tests that were grown for it.
    std::string digest;                      ///< Covers all that can change a verdict; the same on every machine.
    Limits limits;                           ///< The problem's, with a derived time limit filled in.
    std::vector<TestFiles> tests;            ///< In the order of Problem::tests.
    std::uint64_t largest_answer = 0;
    CheckingPrograms checking;
    std::shared_ptr<const Program> custom_grader;
    std::vector<std::string> warnings;  ///< The problem's own, and those from preparing it.
    std::shared_ptr<const CacheEntry> storage;
    std::shared_ptr<const CacheEntry> large_tests;  ///< May be null.

    /// The limits in force for a language family.
    [[nodiscard]] Limits limits_for(const std::string& family, const LimitOverrides& overrides = {}) const;

    /// False once any of it has been deleted from the cache.
    [[nodiscard]] bool intact() const;
};

}  // namespace grader
