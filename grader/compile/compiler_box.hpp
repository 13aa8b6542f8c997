#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/compile/layout.hpp"
#include "grader/compile/record.hpp"
#include "grader/compile/toolchain.hpp"
#include "grader/run/program.hpp"

namespace grader {

/// What came of compiling.
struct CompileOutcome {
    bool ok = false;
    bool repeatable = true;  ///< False if a limit or an accident ended it, so that it must not be cached.
    std::string log;
    std::string command;
    std::string main;
    std::string main_class;
    Words run_shortcuts;
    std::string fork_server;  ///< See Command.
    bool alone = false;       ///< The source is one file.
    Words warnings;           ///< What was assumed.

    /// Adds a line to the log.
    void fail(const std::string& reason);

    static CompileOutcome read(const fs::path& folder);
    void write(const fs::path& folder) const;
};

/// A box in which a toolchain runs under the compiler's limits. It holds a slot while it lives.
class CompilerBox {
public:
    enum class Use {
        Compiling,
        CheckingToolchain,  ///< Does not wait for a slot.
        Forking,            ///< The box is kept for the next source, with its fork server.
    };

    CompilerBox(Pool& pool, const Language& language, const Toolchain& toolchain, bool debugging,
                const std::vector<View::Share>& shares, const std::stop_token& stop, Use use = Use::Compiling);

    Box& box() { return *box_; }

    /// Has these follow the language's own flags.
    void set_options(const Words& options);

    /// Expands a command's placeholders and runs it in the scratch folder. Its output is mixed into `error_output`.
    RunResult run(const Words& pattern);

    /// The same as a Command, for a caller that changes it.
    [[nodiscard]] Command command(const Words& pattern) const;

    /// Compiles, and on success leaves the folders `built` and `source` in `target`, as a Program needs them.
    /// `shortcuts` are arguments that save time and change no meaning. `quicker` may stand in for running the
    /// language's command.
    CompileOutcome build(const Layout& layout, const Words& shortcuts, const fs::path& target,
                         const std::function<std::optional<RunResult>()>& quicker = {});

    /// Compiles one file of ours, for what that leaves in the box.
    bool builds_sample(const std::string& code, const Words& shortcuts);

    /// As build(), for a package's program with a `build` or `run` script.
    CompileOutcome build_by_script(const Source& source, const fs::path& target);

private:
    CompileOutcome outcome_of(const RunResult& result, const std::vector<SourceFile>& files);
    void collect(const Layout& layout, const fs::path& target, CompileOutcome& outcome);

    Scheduler::Slot slot_;
    const Language& language_;
    Isolation isolation_;
    RunLimits limits_;
    BoxLease box_;
    Placeholders values_;
    Words own_flags_;
    std::stop_token stop_;
};

Program make_program(const Language& language, const Toolchain& toolchain, bool debugging,
                     const CompileOutcome& outcome, std::shared_ptr<const CacheEntry> files);

}  // namespace grader
