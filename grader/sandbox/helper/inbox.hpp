#pragma once

#include <deque>
#include <optional>

#include "grader/sandbox/protocol.hpp"

namespace grader::helper {

/// What the grader has sent to a box, in order.
class Inbox {
public:
    explicit Inbox(int channel) : channel_(channel) {}

    [[nodiscard]] int channel() const { return channel_; }

    /// Waits for a Run message; nothing once the channel has closed.
    std::optional<protocol::Message> next_run();

    /// Reads one message while a program runs, keeping a Run for later. True if the program is to end.
    bool asks_to_cancel();

private:
    int channel_;
    std::deque<protocol::Message> runs_;
    bool closed_ = false;
};

}  // namespace grader::helper
