#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <thread>

#include "grader/batch/run_batch.hpp"
#include "grader/cli/terminal.hpp"

namespace grader {

/// Shows a batch's count and time left: on the status line or, where there is none, on a line every few seconds.
/// Thread-safe.
class BatchStatus {
public:
    void show(const BatchProgress& progress);
    void show_preparing(const std::string& problem, const Progress& progress);

    /// From now on each result gets a line as it comes.
    void list_results() { lists_results_ = true; }

    /// Tells what an interruption leaves.
    void show_stopped();

    StatusLine& line() { return line_; }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] std::string text() const;
    void print_until_done(const std::stop_token& stop);

    StatusLine line_;
    bool lists_results_ = false;
    std::mutex mutex_;
    std::optional<BatchProgress> latest_;
    std::string time_left_;
    std::map<std::string, std::string> preparing_;  ///< How far each problem is, as in "3/31".
    /// The rate is taken from the first result on, since that one alone waits for headers to be precompiled.
    Clock::time_point first_result_at_;
    std::size_t first_result_count_ = 0;
    std::jthread printer_;
};

}  // namespace grader
