#pragma once

#include "grader/explain/fix/variant_search.hpp"
#include "grader/explain/tester.hpp"

namespace grader::explaining {

struct FixPlan {
    Duration budget{};
    JudgeOptions judging;
    FixHint hint;
    std::vector<mutating::Example> new_inputs;  ///< Answered by the reference.
    std::function<void(std::size_t tried)> on_progress;
};

struct FixResult {
    std::vector<Suspect> suspects;
    std::optional<Fix> fix;
    std::vector<mutating::Mutation> mutations;  ///< The fix's.
    std::size_t tried = 0;
    bool exhausted = false;  ///< The search ran out of variants, not of time.
};

/// `runner` has been prepared once. Ranks the lines of a failing program, and looks for a few edits with which it
/// passes every test and every new input.
FixResult find_fix(Engine& engine, const Harness& harness, const mutating::EditableSource& source,
                   mutating::VariantRunner& runner, const Failure& failure, const FixPlan& plan,
                   const std::stop_token& stop);

/// The changes between two texts of a file as `patch -p1` and `git apply` take them, in one hunk.
std::string unified_diff(const std::string& path, std::string_view before, std::string_view after);

}  // namespace grader::explaining
