#include "grader/cli/batch_status.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <utility>

#include "grader/base/pause.hpp"
#include "grader/base/text.hpp"
#include "grader/report/batch_text.hpp"

namespace grader {
namespace {

std::string time_left_in_words(double seconds) {
    if (seconds < 100) return fmt::format(", about {} s left", std::lround(std::ceil(seconds)));
    return fmt::format(", about {} min left", std::lround(seconds / 60));
}

}  // namespace

void BatchStatus::show(const BatchProgress& progress) {
    const std::lock_guard lock(mutex_);
    const Clock::time_point now = Clock::now();
    const bool starting = !std::exchange(latest_, progress);
    if (starting && !line_.enabled()) printer_ = std::jthread(std::bind_front(&BatchStatus::print_until_done, this));
    if (starting && progress.kept > 0) {
        fmt::print(stderr, "Keeping {} of {} results from an earlier run.\n", progress.kept, progress.total);
    }
    if (progress.latest != nullptr) preparing_.erase(progress.latest->problem.id);
    const bool listed = lists_results_ && progress.latest != nullptr;
    if (listed) {
        line_.clear();
        std::fputs(result_line(*progress.latest, {line_.enabled()}).c_str(), stderr);
    }
    time_left_.clear();
    if (first_result_count_ == 0 && progress.done > progress.kept) {
        first_result_count_ = progress.done;
        first_result_at_ = now;
    } else if (first_result_count_ > 0 && progress.done > first_result_count_ && progress.done < progress.total) {
        const double each = std::chrono::duration<double>(now - first_result_at_).count() /
                            static_cast<double>(progress.done - first_result_count_);
        time_left_ = time_left_in_words(each * static_cast<double>(progress.total - progress.done));
    }
    line_.show(text(), starting || listed);
}

void BatchStatus::show_preparing(const std::string& problem, const Progress& progress) {
    const std::lock_guard lock(mutex_);
    if (progress.kind != Progress::Kind::Preparing || !latest_) return;
    preparing_[problem] = fmt::format("{}/{}", progress.done, progress.total);
    if (progress.done == progress.total) preparing_.erase(problem);
    line_.show(text(), progress.done == 0);
}

std::string BatchStatus::text() const {
    std::string words = "Judging  " + progress_bar(latest_->done, latest_->total) + time_left_;
    if (preparing_.empty()) return words;
    return words +
           printable_line(fmt::format("; preparing {}: {}", preparing_.begin()->first, preparing_.begin()->second));
}

void BatchStatus::print_until_done(const std::stop_token& stop) {
    while (pause_for(std::chrono::seconds(5), stop)) {
        const std::lock_guard lock(mutex_);
        if (latest_->done == latest_->total) return;
        std::fputs((text() + "\n").c_str(), stderr);
    }
}

void BatchStatus::show_stopped() {
    printer_ = {};
    line_.clear();
    if (!latest_) return;
    fmt::print(stderr, "{} of {} results are kept; the same command goes on from there.\n", latest_->done,
               latest_->total);
}

}  // namespace grader
