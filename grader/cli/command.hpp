#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "grader/cli/arguments.hpp"

namespace grader {

enum ExitCode { exit_accepted = 0, exit_rejected = 1, exit_unusable = 2, exit_failed = 3, exit_interrupted = 130 };

/// What every command is run with.
struct Invocation {
    bool json = false;              ///< Standard output must be exactly one JSON document.
    std::stop_token stop;           ///< Asked by SIGINT, SIGTERM and SIGHUP.
    std::vector<std::string> argv;  ///< As typed, without the program's name.
};

/// One command. An InputError, other Error or Interrupted that escapes run() is reported with its exit code.
class Subcommand {
public:
    virtual ~Subcommand() = default;
    [[nodiscard]] virtual std::string summary() const = 0;
    virtual void declare(Arguments& arguments) = 0;
    virtual ExitCode run(const Invocation& invocation) = 0;
};

struct NamedSubcommand {
    std::string name;
    std::unique_ptr<Subcommand> command;
};

/// Fills in the chosen command's arguments and returns it; null after printing the help or the version. Throws
/// InputError("usage").
Subcommand* parse_command_line(const std::vector<NamedSubcommand>& commands, Invocation& invocation);

}  // namespace grader
