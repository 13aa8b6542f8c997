#include "grader/sandbox/helper/inbox.hpp"

namespace grader::helper {

std::optional<protocol::Message> Inbox::next_run() {
    while (runs_.empty() && !closed_) asks_to_cancel();
    if (closed_) return std::nullopt;
    protocol::Message run = std::move(runs_.front());
    runs_.pop_front();
    return run;
}

bool Inbox::asks_to_cancel() {
    // An exception from here would leave a running program unwatched.
    std::optional<protocol::Message> message;
    try {
        message = protocol::Message::receive(channel_);
    } catch (const Error&) {
        message.reset();
    }
    closed_ = !message;
    if (closed_ || message->kind() != protocol::Kind::Run) return true;
    runs_.push_back(std::move(*message));
    return false;
}

}  // namespace grader::helper
