#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/fd.hpp"
#include "grader/sandbox/kept_boxes.hpp"
#include "grader/sandbox/run.hpp"
#include "grader/sandbox/scheduler.hpp"

namespace grader {

class HelperProcess;

/// The job slots: a sandbox helper for each, and the scheduler that keeps to that many runs at once. Thread-safe; it
/// must outlive its boxes.
class Pool {
public:
    /// Without `isolation`, takes the strongest that works here, never None. Tries the whole set-up, and throws
    /// Error("sandbox_unavailable") with the remedy if it fails.
    explicit Pool(unsigned slots, std::optional<Isolation> isolation = std::nullopt);
    ~Pool();

    [[nodiscard]] unsigned slots() const { return static_cast<unsigned>(helpers_.size()); }
    [[nodiscard]] Isolation isolation() const { return isolation_; }
    [[nodiscard]] Accounting accounting() const { return accounting_; }

    /// Why each stronger level than isolation() could not be used, if none was asked for.
    [[nodiscard]] const std::vector<std::string>& passed_over() const { return passed_over_; }

    /// Hold a slot around each run, or pair of runs that talk to each other. Never wait for one while holding another.
    Scheduler& scheduler() { return scheduler_; }

    KeptBoxes& kept_boxes() { return kept_boxes_; }

private:
    friend class Box;

    /// Leaves a working set of helpers, or returns why there is none.
    std::optional<std::string> try_level(Isolation isolation, unsigned slots);

    /// Asks a helper for a new box, and returns the channel to it.
    Fd request_box(const View& view);

    std::vector<std::unique_ptr<HelperProcess>> helpers_;
    std::atomic<unsigned> next_helper_ = 0;
    Isolation isolation_ = Isolation::Namespaces;
    Accounting accounting_ = Accounting::Process;
    std::vector<std::string> passed_over_;
    Scheduler scheduler_;
    KeptBoxes kept_boxes_;
};

}  // namespace grader
