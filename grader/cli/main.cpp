#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <thread>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/codec/json.hpp"

namespace grader {

#define GRADER_COMMAND(name) ExitCode name##_command(Arguments&);
#include "command_list.inc"
#undef GRADER_COMMAND

namespace {

Commands all_commands() {
#define GRADER_COMMAND(name) {#name, name##_command},
    return {
#include "command_list.inc"
    };
}

/// The first signal asks the command to stop, and a second ends it there; the sandbox helpers clean up either way.
std::stop_token stop_on_signals() {
    std::signal(SIGPIPE, SIG_IGN);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    // Under nohup a hang-up stays ignored.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        std::signal(SIGHUP, SIG_DFL);
        sigaddset(&signals, SIGHUP);
    }
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::stop_source source;
    std::thread([signals, source]() mutable {
        int received = 0;
        sigwait(&signals, &received);
        source.request_stop();
        sigwait(&signals, &received);
        _exit(exit_interrupted);
    }).detach();
    return source.get_token();
}

/// A file that we open must not become a standard stream because that one was closed.
void fill_standard_streams() {
    for (int fd = 0; fd <= STDERR_FILENO; ++fd) {
        if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
}

void allow_many_descriptors() {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 65536));
    setrlimit(RLIMIT_NOFILE, &limit);
}

int fail(const Invocation& invocation, const Error& error) {
    std::fprintf(stderr, "grader: %s\n", printable(error.what()).c_str());
    if (invocation.json) std::puts(error_document(error).c_str());
    return error.scope() == Scope::Host ? exit_failed : exit_unusable;
}

int run(std::vector<std::string> words) {
    Invocation invocation;
    fill_standard_streams();
    try {
        allow_many_descriptors();
        invocation.stop = stop_on_signals();
        return run_command_line(std::move(words), all_commands(), invocation);
    } catch (const Interrupted&) {
        fail(invocation, InputError("interrupted", "interrupted"));
        return exit_interrupted;
    } catch (const Error& error) {
        return fail(invocation, error);
    } catch (const std::exception& error) {
        return fail(invocation, Error("internal_error", error.what()));
    }
}

}  // namespace
}  // namespace grader

int main(int argc, char** argv) {
    return grader::run({argv + 1, argv + argc});
}
