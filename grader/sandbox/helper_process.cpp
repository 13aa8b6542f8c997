#include "grader/sandbox/helper_process.hpp"

#include <sys/wait.h>

#include <boost/version.hpp>
#include <utility>

#if BOOST_VERSION >= 108600
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/io.hpp>
#include <boost/process/v1/posix.hpp>
namespace process = boost::process::v1;
#else
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/posix.hpp>
namespace process = boost::process;
#endif

#include "grader/base/host.hpp"

namespace grader {

struct HelperProcess::Child {
    Fd channel;
    process::child helper;

    explicit Child(const protocol::Setup& setup) {
        const fs::path program = libexec_directory() / "grader-sandbox";
        auto [ours, theirs] = protocol::make_channel();
        try {
            // The helper closes every other descriptor, and passes on nothing of its environment.
            helper = process::child(process::exe = program.string(), process::posix::fd.bind(0, theirs.get()),
                                    (process::std_out & process::std_err) > process::null);
        } catch (const process::process_error& error) {
            throw Error("sandbox_failed", "cannot start " + program.string() + ": " + error.code().message());
        }
        channel = std::move(ours);
        protocol::encode(setup).send(channel.get());
    }

    ~Child() {
        channel.reset();
        std::error_code ignored;
        helper.wait(ignored);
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
