#pragma once

#include <cstddef>
#include <functional>

#include "grader/model/report.hpp"

namespace grader {

/// One step of a judgement. The pointers are valid during the call only.
struct Progress {
    enum class Kind {
        Preparing,  ///< `done` of the problem's `total` tests are ready; sent only if they were not cached.
        Compiling,
        Compiled,  ///< With `compile`, null for a ready-made executable.
        Tested,    ///< With `test`, in test order; `done` is its number, from 1.
    };

    Kind kind = Kind::Compiling;
    std::size_t done = 0;
    std::size_t total = 0;
    const CompileResult* compile = nullptr;
    const TestResult* test = nullptr;
};

/// May be empty. Called from any thread, but for one judgement never twice at once.
using ProgressListener = std::function<void(const Progress&)>;

}  // namespace grader
