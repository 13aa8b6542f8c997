#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/sandbox/fork_server/messages.hpp"
#include "grader/sandbox/helper/launch.hpp"

namespace grader::helper {

/// A box's started interpreter, which forks for each run of one command; fork_server/python.cpp is its other half.
/// Runs can kill or stop it, so it is checked before each use and replaced at the least doubt.
class ForkServer {
public:
    explicit ForkServer(const Confinement& box) : box_(box) {}

    /// Leaves a server for this command, or none at all if the command cannot have one.
    void prepare(const Command& command);

    /// Starts the command that was prepared. Nothing if it has to be launched afresh; then no server is left.
    std::optional<Launched> fork(const Command& command, int error_output);

    /// 0 if there is none.
    [[nodiscard]] pid_t pid() const { return pid_; }

    /// Whether the box has a server, the child `program` and no other child.
    [[nodiscard]] bool is_alone_with(pid_t program) const;

    void stop();

private:
    void start(const Command& command);
    [[nodiscard]] bool is_untouched() const;
    bool receive(void* message, std::size_t size) const;
    [[nodiscard]] std::vector<pid_t> children() const;
    void give_up();

    const Confinement& box_;
    pid_t pid_ = 0;
    Fd channel_;
    std::vector<std::string> purpose_;  ///< All of its command that a fork inherits.
    fork_server::Ready ready_{};
    int failures_ = 0;
};

}  // namespace grader::helper
