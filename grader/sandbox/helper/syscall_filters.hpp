#pragma once

#include <linux/filter.h>
#include <linux/seccomp.h>

#include <cstdint>
#include <string>
#include <vector>

#include "grader/base/fd.hpp"
#include "grader/sandbox/run.hpp"

namespace grader::helper {

/// A refused system call that seccomp reports to the box, so that the run's message can name it. A signal makes the
/// waiting call fail with EINTR, so a call that may succeed is never reported this way.
struct Notification {
    enum class Kind { HugeAllocation, Forbidden };

    std::uint64_t id;
    Kind kind;
    std::string call;
};

/// The seccomp filters, compiled once by the helper.
class SyscallFilters {
public:
    SyscallFilters(Isolation isolation, int landlock_version);

    /// Puts a box, and so all its programs, under the main filter. Returns the descriptor on which notifications
    /// arrive; it is empty where an outer sandbox listens already, and then forbidden calls just fail.
    [[nodiscard]] Fd confine_box() const;

    /// What Landlock leaves open and a filter of the box's could not close, as a copy for RunConfinement.
    [[nodiscard]] std::vector<sock_filter> run_filter() const { return run_filter_; }

private:
    std::vector<sock_filter> box_filter_;
    std::vector<sock_filter> run_filter_;
};

/// Nothing if the caller has died meanwhile.
std::optional<Notification> receive_notification(int listener);

void refuse(int listener, const Notification& notification, int error);

}  // namespace grader::helper
