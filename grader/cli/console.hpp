#pragma once

#include "grader/sandbox/box.hpp"

namespace grader {

/// Joins a confined program to this process's standard streams for one run. The program never gets those themselves:
/// typed input reaches it through a pseudo-terminal of its own, so that it prompts and flushes as it would in a shell.
class Console {
public:
    struct Options {
        bool feeds = false;  ///< Standard input is passed on as it comes, in place of the command's.
        bool shows = false;  ///< Output is printed as it comes.
        /// The program may open /dev/stdin, which the sandbox allows for a pipe but not for a terminal.
        bool needs_pipe = false;
    };

    Console(const Options& options, std::stop_token stop);

    /// Whether someone types the input, so that there is no wall-clock limit.
    [[nodiscard]] bool is_typed() const { return typed_; }

    /// A ProgramRuns::Launcher.
    RunResult run(Box& box, Command command);

    /// What was passed on; nothing if that was too much to keep.
    [[nodiscard]] const std::optional<std::string>& input() const { return input_; }

    /// Whether the output stopped in the middle of a line.
    [[nodiscard]] bool left_line_open() const { return line_open_; }

private:
    void open_terminal();
    void take_input();
    void pass_input();
    bool take_terminal_output(int file);
    void show_output(int file, std::uint64_t limit, bool last);

    const Options options_;
    const std::stop_token stop_;
    const bool typed_;
    Fd master_;
    Fd slave_;
    Fd pipe_;
    bool reading_;
    std::string unsent_;
    std::optional<std::string> input_ = "";
    std::uint64_t shown_ = 0;
    bool line_open_ = false;
};

/// All of standard input. Throws InputError past `limit` bytes, and Interrupted.
std::string read_standard_input(std::size_t limit, const std::stop_token& stop);

}  // namespace grader
