#include "grader/sandbox/self_check.hpp"

#include <netinet/in.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/sandbox/box.hpp"
#include "grader/sandbox/host_support.hpp"

namespace grader {
namespace {

Fd listen_on_loopback(int& port) {
    Fd listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(listener.get(), generic, size) != 0 || listen(listener.get(), 1) != 0 ||
        getsockname(listener.get(), generic, &size) != 0) {
        throw_errno("listen on loopback");
    }
    port = ntohs(address.sin_port);
    return listener;
}

std::vector<Protection> try_protections(Pool& pool, const std::stop_token& stop) {
    const TempDir outside;
    write_file(outside.path() / "secret", "secret");
    fs::permissions(outside.path(), fs::perms::all);
    fs::permissions(outside.path() / "secret", fs::perms::all);
    const std::string secret = shell_word((outside.path() / "secret").native());
    int port = 0;
    const Fd listener = listen_on_loopback(port);

    Box box(pool, {});
    const auto run = [&](const std::string& script, const RunLimits& limits = {}) {
        return box.run({.argv = {"/bin/bash", "-c", script}, .limits = limits}, stop);
    };
    // The script must say so itself, lest a shell that did not start look like a denial.
    const auto denied = [&](const std::string& attempt) { return run("(" + attempt + ") || exit 42").exit_code == 42; };
    const bool confined = pool.isolation() != Isolation::None;
    return {
        {"reading", "Programs cannot read your files, the answers or the cache", confined, denied("cat " + secret)},
        {"writing", "Programs cannot write outside their scratch folder", confined, denied("echo >> " + secret)},
        {"names", "Programs cannot tell which of your files exist", pool.isolation() == Isolation::Namespaces,
         denied("test -e " + secret)},
        {"network", "Programs cannot open a connection", confined,
         denied("exec 3<>/dev/tcp/127.0.0.1/" + std::to_string(port))},
        {"processes", "Programs cannot see or signal other processes", confined,
         // In a PID namespace the parent is process 1, which nothing inside can harm.
         denied("((PPID != 1)) && { kill -0 $PPID || cat /proc/$PPID/cmdline; }")},
        {"privileges", "Programs have no privileges, even when root runs the grader", true,
         run("while read -r name value; do [ $name$value = CapEff:0000000000000000 ] && exit; done < /proc/$$/status; "
             "exit 1")
             .succeeded()},
        {"time", "A program is stopped at its time limit", true,
         run("while ((SECONDS < 5)); do :; done", {.cpu = std::chrono::milliseconds(5)}).exceeded == Limit::Cpu},
        {"memory", "A program is stopped at its memory limit", true,
         run("printf -v text %20000000s", {.memory = 8 * MiB}).exceeded == Limit::Memory},
        {"output", "A program is stopped at its output limit", true,
         run("printf %10000s > file", {.output = KiB}).exceeded == Limit::Output},
        {"memory_cap", "The kernel caps memory too, in whatever form a program holds it", false,
         pool.accounting() != Accounting::Process},
    };
}

std::vector<std::string> advice_for(const Pool& pool) {
    std::vector<std::string> advice;
    for (const std::string& level : pool.passed_over()) {
        advice.push_back("A stronger level does not work here (" + level + "); " + remedy_for(Isolation::Namespaces) +
                         ".");
    }
    if (pool.isolation() == Isolation::None) advice.emplace_back("Leave out --isolation none.");
    if (pool.accounting() == Accounting::Process) {
        advice.emplace_back(
            "Memory is watched every 10 ms. For a cap by the kernel too, give the grader a cgroup: run it under "
            "'systemd-run --user --scope -p Delegate=yes', or as a service with Delegate=yes.");
    }
    rlimit stack{};
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_max < 2 * GiB) {
        advice.push_back("The hard limit on the stack is " + format_size(stack.rlim_max) +
                         ", so deep recursion fails; start the grader from a shell without 'ulimit -s'.");
    }
    return advice;
}

}  // namespace

bool SandboxCheck::as_promised() const {
    return std::ranges::all_of(protections, [](const Protection& one) { return one.holds || !one.promised; });
}

SandboxCheck check_sandbox(Pool& pool, const std::stop_token& stop) {
    return {try_protections(pool, stop), advice_for(pool)};
}

}  // namespace grader
