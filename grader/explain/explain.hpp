#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "grader/judge/engine.hpp"
#include "grader/model/explanation.hpp"

namespace grader {

struct ExplainOptions {
    JudgeOptions judging;
    /// The time for the search, again for shrinking, and again for finding a fix. Compiling and judging do not count.
    Duration budget = std::chrono::seconds(10);
    std::optional<std::uint64_t> seed;  ///< A fresh one if absent.
    bool ignore_tests = false;  ///< Search by the generators alone, as if no stored test failed or could be mutated.
    bool withhold_fix = false;  ///< Give only the lines that a fix points to.

    /// In place of the problem's own. The generator gets a seed as its one argument; the validator accepts by exiting
    /// with 0 or 42.
    std::optional<Source> reference;
    std::optional<Source> generator;
    std::optional<Source> validator;
};

struct ExplainProgress {
    enum class Stage { Judging, Searching, Shrinking, Timing, Diagnosing, Fixing };

    Stage stage = Stage::Judging;
    const Progress* judging = nullptr;  ///< While Judging; valid during the call only.
    std::size_t tried = 0;              ///< Inputs or variants so far in this stage.
    std::size_t input_bytes = 0;        ///< While Shrinking: of the smallest failing input so far.
};

/// May be empty. Called from any thread, but never twice at once.
using ExplainListener = std::function<void(const ExplainProgress&)>;

/// Judges a submission, then finds a small input on which it fails the lines at fault and a fix. Throws as
/// Engine::judge does, and InputError if a program in `options` does not compile. A step that the problem's own
/// programs or the host make impossible is left out, with a note.
Explanation explain(Engine& engine, const std::shared_ptr<const Problem>& problem, const Source& submission,
                    const ExplainOptions& options, const ExplainListener& listener, const std::stop_token& stop);

}  // namespace grader
