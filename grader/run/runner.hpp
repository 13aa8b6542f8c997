#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "grader/model/limits.hpp"
#include "grader/model/source.hpp"
#include "grader/run/program.hpp"
#include "grader/sandbox/box.hpp"
#include "grader/sandbox/pool.hpp"

namespace grader {

RunLimits run_limits(const Limits& limits);

/// A program in a box of its own, for running it many times. For one thread at a time; the caller holds a slot.
class Runner {
public:
    struct Output {
        RunResult result;
        Fd file;               ///< What it printed; read it with read_start or read_at.
        bool missing = false;  ///< It left no FolderRules::output_file, so `file` is empty.
    };

    /// With `limits`, which its runs will have, a lone script that can be forked gets one of the KeptBoxes.
    Runner(Pool& pool, std::shared_ptr<const Program> program, std::uint64_t scratch_bytes = View().scratch_bytes,
           const std::optional<RunLimits>& limits = std::nullopt);

    /// Whether it has one of the KeptBoxes.
    [[nodiscard]] bool has_kept_box() const { return box_->view().has_replaceable_share(); }

    [[nodiscard]] const Program& program() const { return *program_; }
    Box& box() { return *box_; }

    /// RunLimits::overtime for the runs to come.
    void set_overtime(bool overtime) { overtime_ = overtime; }

    /// The program's command with `args`, and no descriptors set.
    [[nodiscard]] Command command(const std::vector<std::string>& args, const Limits& limits) const;
    [[nodiscard]] Command command(const std::vector<std::string>& args, const RunLimits& limits) const;

    /// Leaves these files and the program's own, and nothing else, in the working folder.
    void reset_folder(const std::vector<SourceFile>& files);

    /// After reset_folder(): puts an input where the program expects it, and returns what its standard input is to be.
    /// It may open a new box.
    int stage_input(int input);

    /// Runs it on a sealed file, or -1, with the scratch folder as it stands.
    Output run(int input, const std::vector<std::string>& args, const Limits& limits, const std::stop_token& stop);

    /// Box::start and Box::start_next for such a run. They return the file that it prints to, which finish() takes.
    Fd start(int input, const std::vector<std::string>& args, const Limits& limits);
    Fd start_next(int input, const std::vector<std::string>& args, const Limits& limits);
    Output finish(Fd printed, const std::stop_token& stop);

    /// What finish() returns, for a run that the caller made itself.
    Output collect(RunResult result, Fd printed);

    /// Whether start_next() can work: a run needs nothing put in its folder or taken from it.
    [[nodiscard]] bool can_start_next() const;

private:
    void open_box();
    bool lease_kept_box(const RunLimits& limits);
    [[nodiscard]] bool has_own_files() const;

    Pool& pool_;
    std::shared_ptr<const Program> program_;
    std::uint64_t scratch_bytes_;
    std::uint64_t input_room_ = 0;
    bool overtime_ = false;
    BoxLease box_;
    std::vector<SourceFile> test_files_;  ///< Kept only if a larger input may need a new box.
    fs::path directory_;                  ///< Where it starts; empty for the scratch folder.
};

}  // namespace grader
