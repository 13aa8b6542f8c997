#pragma once

#include "grader/model/gradebook.hpp"

namespace grader {

/// The people whose submissions to one problem have the same smallest failing input.
struct FailureGroup {
    struct Member {
        const BatchEntry* entry;
        const Explanation* explanation;  ///< It has a counterexample.
    };

    std::vector<Member> members;  ///< Never empty.

    [[nodiscard]] const std::string& problem() const { return members[0].entry->problem; }
    [[nodiscard]] const Counterexample& example() const { return *members[0].explanation->counterexample; }
};

/// The largest first. They point into the gradebook.
std::vector<FailureGroup> failure_groups(const Gradebook& book);

}  // namespace grader
