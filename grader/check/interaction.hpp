#pragma once

#include <functional>
#include <stop_token>

#include "grader/sandbox/box.hpp"

namespace grader {

/// How a conversation ended. A side that was still running when the outcome was certain is `cancelled`.
struct Conversation {
    RunResult submission;
    RunResult interactor;
    /// The submission failed, and the interactor had found nothing wrong in all that it wrote before that.
    bool submission_failed_first = false;
};

/// Runs two programs with each one's output as the other's input.
///
/// Blame goes by cause, not by which process happens to be reaped first. The programs talk through plain pipes, but we
/// hold every end too: neither meets SIGPIPE, and neither sees the end of its input until we know why the other
/// stopped.
class Interaction {
public:
    struct Side {
        Box& box;
        Command command;  ///< Without descriptors.
    };

    Interaction();

    /// `accepts` is asked at most once, when the interactor has ended by itself.
    Conversation run(Side submission, Side interactor, const std::function<bool(const RunResult&)>& accepts,
                     const std::stop_token& stop);

private:
    Fd closings_;  ///< Tells when a program closes its output. Without it, the other learns of that on its exit.
};

}  // namespace grader
