#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "grader/cli/arguments.hpp"

namespace grader {

enum ExitCode { exit_accepted = 0, exit_rejected = 1, exit_unusable = 2, exit_failed = 3, exit_interrupted = 130 };

/// What every command is run with.
struct Invocation {
    struct Flag {
        std::string name;                  ///< In its long form, as in "--time".
        std::optional<std::string> value;  ///< As typed, if it takes one.
    };

    bool json = false;        ///< Standard output must be exactly one JSON document.
    std::stop_token stop;     ///< Asked by SIGINT, SIGTERM and SIGHUP.
    std::vector<Flag> flags;  ///< Those that were given.

    [[nodiscard]] bool has(std::string_view flag) const { return std::ranges::count(flags, flag, &Flag::name) > 0; }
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
Subcommand* parse_command_line(std::vector<std::string> words, const std::vector<NamedSubcommand>& commands,
                               Invocation& invocation);

}  // namespace grader
