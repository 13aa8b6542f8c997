#pragma once

#include <memory>
#include <mutex>

#include "grader/sandbox/protocol.hpp"

namespace grader {

/// Starts and owns one sandbox helper. Thread-safe.
class HelperProcess {
public:
    explicit HelperProcess(protocol::Setup setup);

    /// Waits until the helper has cleaned up after its boxes.
    ~HelperProcess();

    /// Returns the channel to a new box. A helper that has died is started again.
    Fd request_box(const View& view);

private:
    struct Child;

    protocol::Setup setup_;
    std::mutex mutex_;
    std::unique_ptr<Child> child_;
};

}  // namespace grader
