#include "grader/sandbox/helper/fork_server.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "grader/base/text.hpp"
#include "grader/sandbox/helper/kernel_text.hpp"
#include "grader/sandbox/protocol.hpp"

namespace grader::helper {
namespace {

/// In a row.
constexpr int most_failures = 2;

/// An interpreter looks at the kind of its streams as it starts, and a server starts on files.
bool is_file(int descriptor) {
    return descriptor >= 0 && lseek(descriptor, 0, SEEK_CUR) == 0;
}

std::vector<std::string> purpose_of(const Command& command) {
    std::vector<std::string> purpose = command.argv;
    purpose.insert(purpose.end(), command.environment.begin(), command.environment.end());
    purpose.push_back(command.fork_server);
    const RunLimits& limits = command.limits;
    for (const std::uint64_t limit : {limits.memory, limits.stack, limits.output, std::uint64_t{limits.tasks}}) {
        purpose.push_back(std::to_string(limit));
    }
    return purpose;
}

}  // namespace

void ForkServer::prepare(const Command& command) {
    if (command.fork_server.empty() || command.merge_error_output || failures_ >= most_failures ||
        !is_file(command.input) || !is_file(command.output)) {
        return stop();
    }
    std::vector<std::string> purpose = purpose_of(command);
    if (pid_ != 0 && purpose == purpose_ && is_untouched()) return;
    stop();
    purpose_ = std::move(purpose);
    start(command);
}

void ForkServer::start(const Command& command) {
    auto [ours, theirs] = protocol::make_channel();
    // A box cannot make files in memory, so a device that can seek, as they can, stands in for both.
    const Fd device = open_file("/dev/null", O_RDWR);
    const Pipe errors = make_pipe();
    const int kept[] = {theirs.get(), box_.fork_server_library};
    Command server = command;
    server.input = server.output = device.get();
    server.directory.clear();
    server.argv.back() += fork_server::script_ending;
    server.limits.tasks += 1;
    server.environment.push_back(fork_server::preparation_variable + ("=" + command.fork_server));
    server.environment.push_back("LD_PRELOAD=/proc/self/fd/" + std::to_string(kept[1]));
    server.environment.push_back(fork_server::descriptors_variable + ("=" + std::to_string(kept[0])) + " " +
                                 std::to_string(kept[1]));
    const Launched launched = launch(box_, server, errors.write.get(), kept);
    pid_ = launched.pid;
    channel_ = std::move(ours);
    theirs.reset();
    if (!receive(&ready_, sizeof ready_) || children() != std::vector{pid_}) {
        failures_ = most_failures;
        return give_up();
    }
    ready_.cpu_microseconds -= launched.setup_cpu.count();
}

std::optional<Launched> ForkServer::fork(const Command& command, int error_output) {
    if (pid_ == 0) return std::nullopt;
    const std::string& directory = (command.directory.empty() ? box_.scratch_path : command.directory).native();
    const std::vector<sock_filter> filter = box_.filters->run_filter();
    const Fd ruleset = box_.landlock ? box_.landlock->make_ruleset() : Fd();
    fork_server::Request request{.own_group = box_.isolation != Isolation::Namespaces,
                                 .filter_size = static_cast<std::uint16_t>(filter.size())};
    pid_t program = 0;
    if (directory.size() < std::size(request.directory) && filter.size() <= std::size(request.filter)) {
        std::ranges::copy(directory, request.directory);
        std::ranges::copy(filter, request.filter);
        const std::string_view bytes(reinterpret_cast<const char*>(&request), sizeof request);
        if (protocol::send_datagram(channel_.get(), bytes,
                                    {command.input, command.output, error_output, ruleset.get()}) &&
            receive(&program, sizeof program)) {
            failures_ = 0;
            return Launched{program, -Duration(ready_.cpu_microseconds), ready_.resident_kib * KiB};
        }
    }
    ++failures_;
    give_up();
    return std::nullopt;
}

bool ForkServer::is_untouched() const {
    siginfo_t change{};
    return waitid(P_PID, pid_, &change, WEXITED | WSTOPPED | WCONTINUED | WNOHANG | WNOWAIT) == 0 && change.si_pid == 0;
}

/// Waits up to ten seconds, as long as the server can still answer.
bool ForkServer::receive(void* message, std::size_t size) const {
    pollfd event{channel_.get(), POLLIN, 0};
    for (int waits = 0; poll(&event, 1, 10) == 0; ++waits) {
        if (waits == 1000 || !is_untouched()) return false;
    }
    return recv(channel_.get(), message, size, MSG_DONTWAIT) == static_cast<ssize_t>(size);
}

std::vector<pid_t> ForkServer::children() const {
    std::vector<pid_t> pids;
    const KernelText list(box_.proc.get(), "thread-self/children");
    for (const std::string& number : split_words(list.text())) pids.push_back(std::stoi(number));
    return pids;
}

bool ForkServer::is_alone_with(pid_t program) const {
    return pid_ != 0 && std::ranges::is_permutation(children(), std::array{pid_, program});
}

void ForkServer::stop() {
    if (pid_ == 0) return;
    kill(pid_, SIGKILL);
    waitpid(std::exchange(pid_, 0), nullptr, 0);
    channel_.reset();
}

/// Also ends a fork that never answered.
void ForkServer::give_up() {
    stop();
    for (const pid_t child : children()) {
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
    }
}

}  // namespace grader::helper
