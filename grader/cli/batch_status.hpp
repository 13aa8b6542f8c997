#pragma once

#include <chrono>
#include <optional>

#include "grader/batch/run_batch.hpp"
#include "grader/cli/terminal.hpp"

namespace grader {

/// Shows a batch's count and time left: on the status line or, where there is none, on a line every few seconds.
class BatchStatus {
public:
    void show(const BatchProgress& progress);

    /// Tells what an interruption leaves.
    void show_stopped();

    StatusLine& line() { return line_; }

private:
    using Clock = std::chrono::steady_clock;

    StatusLine line_;
    std::optional<BatchProgress> latest_;
    Clock::time_point printed_;
    /// The rate is taken from the first result on, since that one alone waits for headers to be precompiled.
    Clock::time_point first_result_at_;
    std::size_t first_result_count_ = 0;
};

}  // namespace grader
