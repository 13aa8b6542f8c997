#include "grader/judge/prepared_problem.hpp"

#include <algorithm>

namespace grader {

Limits PreparedProblem::limits_for(const std::string& family, const LimitOverrides& overrides) const {
    const auto allowance = problem->allowances.find(family);
    const Limits base = overrides.applied_to(limits);
    return allowance == problem->allowances.end() ? base : allowance->second.applied_to(base);
}

bool PreparedProblem::intact() const {
    const auto whole = [](const std::shared_ptr<const Program>& program) {
        return !program || program->files->intact();
    };
    return storage->intact() && (!large_tests || large_tests->intact()) &&
           std::ranges::all_of(checking.checkers, whole) && whole(checking.interactor) && whole(custom_grader);
}

}  // namespace grader
