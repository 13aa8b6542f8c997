#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/compile/program.hpp"
#include "grader/model/limits.hpp"
#include "grader/model/source.hpp"
#include "grader/sandbox/box.hpp"

namespace grader {

RunLimits run_limits(const Limits& limits);

/// A program in a box of its own, for running it many times. For one thread at a time; the caller holds a turn.
class Runner {
public:
    struct Output {
        RunResult result;
        Fd file;  ///< What it printed; read it with read_start or read_at.
    };

    Runner(Pool& pool, std::shared_ptr<const Program> program, std::uint64_t scratch_bytes = View().scratch_bytes);

    [[nodiscard]] const Program& program() const { return *program_; }
    Box& box() { return box_; }

    /// The program's command with `args`, and no descriptors set.
    [[nodiscard]] Command command(const std::vector<std::string>& args, const Limits& limits) const;

    /// Leaves these files, and nothing else, in the scratch folder.
    void furnish(const std::vector<SourceFile>& files);

    /// Runs it on a sealed file, or -1, with the scratch folder as it stands.
    Output run(int input, const std::vector<std::string>& args, const Limits& limits, const std::stop_token& stop);

    /// Box::start and Box::start_next for such a run. They return the file that it prints to.
    Fd start(int input, const std::vector<std::string>& args, const Limits& limits);
    Fd start_next(int input, const std::vector<std::string>& args, const Limits& limits);

private:
    [[nodiscard]] Command command_between(int input, int output, const std::vector<std::string>& args,
                                          const Limits& limits) const;

    std::shared_ptr<const Program> program_;
    Box box_;
};

}  // namespace grader
