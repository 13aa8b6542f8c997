#include "grader/base/process.hpp"

#include <fcntl.h>

#include <boost/version.hpp>
#include <csignal>
#include <utility>

#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/posix.hpp>
#include <boost/process/v1/start_dir.hpp>
namespace process = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/posix.hpp>
#include <boost/process/start_dir.hpp>
namespace process = boost::process;
#endif

#include "grader/base/fd.hpp"
#include "grader/base/pause.hpp"

namespace grader {

struct Process::Child : process::child {
    using process::child::child;
};

Process::Process(const std::vector<std::string>& command, const Setup& setup) {
    const Fd null = open_file("/dev/null", O_RDWR);
    const auto stream = [&](int number, int fd) { return process::posix::fd.bind(number, fd < 0 ? null.get() : fd); };
    try {
        child_ = std::make_unique<Child>(process::exe = command.at(0),
                                         process::args = std::vector(command.begin() + 1, command.end()),
                                         process::start_dir = setup.folder, stream(0, setup.input),
                                         stream(1, setup.output), stream(2, setup.errors));
    } catch (const process::process_error& error) {
        throw Error("cannot_start", "cannot start " + command[0] + ": " + error.code().message());
    }
}

Process::~Process() {
    std::error_code ignored;
    child_->wait(ignored);
}

// In Boost 1.74 wait_for() takes its full time for a child that has ended, and terminate() leaves a zombie.
void Process::finish_within(std::chrono::seconds limit, const std::stop_token& stop) {
    const auto deadline = std::chrono::steady_clock::now() + limit;
    while (child_->running()) {
        if (!pause_for(std::chrono::milliseconds(2), stop) || std::chrono::steady_clock::now() > deadline) {
            kill(child_->id(), SIGKILL);
        }
    }
}

}  // namespace grader
