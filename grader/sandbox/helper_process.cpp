#include "grader/sandbox/helper_process.hpp"

#include <optional>
#include <utility>

#include "grader/base/host.hpp"
#include "grader/base/process.hpp"

namespace grader {

struct HelperProcess::Child {
    std::optional<Process> helper;
    Fd channel;  ///< Closed first, which tells the helper to end.

    explicit Child(const protocol::Setup& setup) {
        auto [ours, theirs] = protocol::make_channel();
        try {
            // The helper closes every other descriptor, and passes on nothing of its environment.
            helper.emplace(std::vector{(libexec_directory() / "grader-sandbox").string()},
                           Process::Setup{.input = theirs.get()});
        } catch (const Error& error) {
            throw Error("sandbox_failed", error.what());
        }
        channel = std::move(ours);
        protocol::encode(setup).send(channel.get());
    }
};

HelperProcess::HelperProcess(protocol::Setup setup)
    : setup_(std::move(setup)), child_(std::make_unique<Child>(setup_)) {}

HelperProcess::~HelperProcess() = default;

Fd HelperProcess::request_box(const View& view) {
    auto [ours, theirs] = protocol::make_channel();
    const protocol::Message request = protocol::encode(view);
    const std::lock_guard lock(mutex_);
    if (!request.send(child_->channel.get(), {theirs.get()})) {
        child_ = std::make_unique<Child>(setup_);
        request.send(child_->channel.get(), {theirs.get()});
    }
    return std::move(ours);
}

}  // namespace grader
