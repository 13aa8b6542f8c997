#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "grader/base/units.hpp"

namespace CLI {
class App;
}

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

/// Declares and parses a command's flags and operands. It keeps the argument parser's heavy header in one file.
class Arguments {
public:
    /// Without `words`, the command is only being described.
    Arguments(CLI::App& app, const std::vector<std::string>* words, Invocation& invocation)
        : app_(app), words_(words), invocation_(invocation) {}

    /// Ends the declarations and fills in their targets. Throws InputError("usage"), and does not return either if the
    /// command is not to run, as after --help.
    const Invocation& parse(const std::string& summary);

    /// Has each group of flags declare itself.
    void declare(auto&... groups) { (groups.declare(*this), ...); }

    /// `names` is as in "-o,--output"; `value` is the placeholder shown in the help.
    void flag(const std::string& names, bool& target, const std::string& help);
    void option(const std::string& names, const std::string& value, std::string& target, const std::string& help);
    void repeated(const std::string& names, const std::string& value, std::vector<std::string>& target,
                  const std::string& help);
    void choice(const std::string& names, const std::vector<std::string>& choices, std::string& target,
                const std::string& help);

    /// These three take a plain or an optional target.
    void number(const std::string& names, auto& target, std::int64_t least, std::int64_t most,
                const std::string& help) {
        parsed(
            names, "N", [=, &target](const std::string& text) { target = whole_number(names, text, least, most); },
            help);
    }
    void duration(const std::string& name, auto& target, const std::string& help) {
        parsed(
            name, "TIME", [name, &target](const std::string& text) { target = parse_duration(text, name); }, help);
    }
    void size(const std::string& name, auto& target, const std::string& help) {
        parsed(
            name, "SIZE", [name, &target](const std::string& text) { target = parse_size(text, name); }, help);
    }

    /// `read` gets the value, and throws InputError if it cannot be used.
    void parsed(const std::string& names, const std::string& value, const std::function<void(const std::string&)>& read,
                const std::string& help);

    void operand(const std::string& name, std::string& target, bool required, const std::string& help);
    void operands(const std::string& name, std::vector<std::string>& target, const std::string& help);

    /// Text below the command's flags in its help.
    void examples(const std::string& text);

private:
    static std::int64_t whole_number(const std::string& names, const std::string& text, std::int64_t least,
                                     std::int64_t most);

    CLI::App& app_;
    const std::vector<std::string>* words_;
    Invocation& invocation_;
};

/// A command declares its flags, calls Arguments::parse() and does its work. main() reports what it throws.
using Commands = std::vector<std::pair<std::string, ExitCode (*)(Arguments&)>>;

/// Runs the command that `words` name, or prints the help or the version.
ExitCode run_command_line(std::vector<std::string> words, const Commands& commands, Invocation& invocation);

}  // namespace grader
