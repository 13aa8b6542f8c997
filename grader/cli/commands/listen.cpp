#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "grader/base/files.hpp"
#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/cli/worker_options.hpp"
#include "grader/daemon/problem_receiver.hpp"

namespace grader {
namespace {

std::string received_line(const ReceivedProblem& problem) {
    const std::string state =
        problem.known ? "already here, and left as it is" : count_in_words(problem.tests, "example");
    return fmt::format("{}: {}\n  grader judge {} FILE\n", problem.name, state, word_to_paste(problem.folder.native()));
}

}  // namespace

ExitCode listen_command(Arguments& arguments) {
    std::string folder = ".";
    http::Address address{"127.0.0.1", 10043};
    arguments.operand("FOLDER", folder, false, "Where each problem's folder is made (default: here)");
    declare_listen(arguments, address);
    arguments.examples("  grader listen contest        then click the extension's button on a problem or a contest");
    const Invocation& invocation = arguments.parse("Receive problems from Competitive Companion");

    if (!address.is_loopback()) throw InputError("usage", "--listen must be a loopback address, as it has no token");
    http::Listener listener = http::listen_on(address);
    std::error_code error;
    fs::create_directories(folder, error);
    if (error || access(folder.c_str(), W_OK) != 0) {
        throw InputError("unwritable_file", "cannot make folders in " + quote(folder));
    }
    fmt::print(stderr, "Listening on {} for Competitive Companion; Ctrl-C ends\n", listener.address.text());
    std::vector<ReceivedProblem> problems;
    const auto note = [&](const ReceivedProblem& problem) {
        problems.push_back(problem);
        if (!invocation.json) print(received_line(problem));
        for (const std::string& warning : problem.warnings) log::warn(problem.name + ": " + warning);
    };
    receive_problems(std::move(listener), folder, note, invocation.stop);
    if (invocation.json) print(received_problems_document(problems) + "\n");
    return exit_accepted;
}

}  // namespace grader
