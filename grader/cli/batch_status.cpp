#include "grader/cli/batch_status.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <utility>

namespace grader {
namespace {

std::string time_left_in_words(double seconds) {
    if (seconds < 100) return fmt::format(", about {} s left", std::lround(std::ceil(seconds)));
    return fmt::format(", about {} min left", std::lround(seconds / 60));
}

}  // namespace

void BatchStatus::show(const BatchProgress& progress) {
    const Clock::time_point now = Clock::now();
    const bool starting = !std::exchange(latest_, progress);
    if (starting) printed_ = now;
    if (starting && progress.kept > 0) {
        line_.clear();
        fmt::print(stderr, "Keeping {} of {} results from an earlier run.\n", progress.kept, progress.total);
    }
    std::string text = "Judging  " + progress_bar(progress.done, progress.total);
    if (first_result_count_ == 0 && progress.done > progress.kept) {
        first_result_count_ = progress.done;
        first_result_at_ = now;
    } else if (first_result_count_ > 0 && progress.done > first_result_count_ && progress.done < progress.total) {
        const double each = std::chrono::duration<double>(now - first_result_at_).count() /
                            static_cast<double>(progress.done - first_result_count_);
        text += time_left_in_words(each * static_cast<double>(progress.total - progress.done));
    }
    line_.show(text, starting);
    if (line_.enabled() || now - printed_ < std::chrono::seconds(5)) return;
    printed_ = now;
    std::fputs((text + "\n").c_str(), stderr);
}

void BatchStatus::show_stopped() {
    line_.clear();
    if (!latest_) return;
    fmt::print(stderr, "{} of {} results are kept; the same command goes on from there.\n", latest_->done,
               latest_->total);
}

}  // namespace grader
