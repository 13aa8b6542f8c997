#pragma once

#include "grader/batch/order.hpp"
#include "grader/client/daemon_client.hpp"
#include "grader/report/gradebook.hpp"

namespace grader {

/// Sends a daemon what it lacks of a batch, and waits for the results. An interruption cancels what is not finished.
Gradebook judge_batch_there(DaemonClient& daemon, BatchOrder order, const BatchListener& listener,
                            const std::stop_token& stop);

}  // namespace grader
