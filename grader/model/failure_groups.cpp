#include "grader/model/failure_groups.hpp"

#include <algorithm>

namespace grader {

std::vector<FailureGroup> failure_groups(const Gradebook& book) {
    std::vector<FailureGroup> groups;
    book.for_each_attempt([&](const Gradebook::Attempt& attempt, bool /*counted*/) {
        const Explanation* explanation = book.explanation_of(attempt);
        if (explanation == nullptr || !explanation->counterexample) return;
        auto group = std::ranges::find_if(groups, [&](const FailureGroup& one) {
            return one.problem() == attempt.entry.problem && one.example().input == explanation->counterexample->input;
        });
        if (group == groups.end()) group = groups.emplace(group);
        group->members.push_back({&attempt.entry, explanation});
    });
    std::ranges::stable_sort(groups, std::greater<>(), [](const FailureGroup& group) { return group.members.size(); });
    return groups;
}

}  // namespace grader
