#pragma once

#include <chrono>
#include <mutex>
#include <string_view>

#include "grader/model/progress.hpp"
#include "grader/report/style.hpp"

namespace grader {

/// Writes a result to standard output. Throws Error if it cannot; a reader that has gone is no failure.
void print(std::string_view text);

/// Coloured if standard output is a terminal and NO_COLOR is unset.
Style output_style();

/// One line on standard error that each update replaces, and that is gone when this is. Shown only at a terminal and
/// without NO_COLOR. Thread-safe.
class StatusLine {
public:
    StatusLine();
    ~StatusLine() { clear(); }

    [[nodiscard]] bool enabled() const { return enabled_; }

    /// Unless `urgent`, updates that come faster than the eye are dropped.
    void show(std::string_view text, bool urgent = false);
    void clear();

    /// Shows a judgement's progress.
    ProgressListener listener();

private:
    const bool enabled_;
    std::mutex mutex_;
    bool visible_ = false;
    std::chrono::steady_clock::time_point shown_{};
};

/// As in "[######----------] 12/60".
std::string progress_bar(std::size_t done, std::size_t total);

}  // namespace grader
