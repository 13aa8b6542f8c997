#pragma once

#include "grader/judge/engine.hpp"

namespace grader {

/// The submission's language. Throws InputError if the submission cannot be judged on this problem.
const Language& admitted_language(const Languages& languages, const Problem& problem, const Source& submission);

/// The steps of Engine::judge: prepare and compile, run, score.
Report judge_submission(Engine& engine, const std::shared_ptr<const Problem>& problem, const Source& submission,
                        const JudgeOptions& options, const ProgressListener& listener, const std::stop_token& stop);

}  // namespace grader
