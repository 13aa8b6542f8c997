#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/compile/layout.hpp"
#include "grader/compile/program.hpp"
#include "grader/compile/record.hpp"
#include "grader/compile/toolchain.hpp"

namespace grader {

/// What came of compiling.
struct Outcome {
    bool ok = false;
    bool repeatable = true;  ///< False if a limit or an accident ended it, so that it must not be cached.
    std::string log;
    std::string command;
    std::string main;
    std::string main_class;
    Words run_shortcuts;
    bool alone = false;  ///< The source is one file.

    static Outcome read(const fs::path& folder);
    void write(const fs::path& folder) const;
};

/// A box in which a toolchain runs under the compiler's limits. It holds a turn while it lives.
class Workshop {
public:
    Workshop(Pool& pool, const Language& language, const Toolchain& toolchain, bool debugging,
             const std::vector<View::Share>& shares, const std::stop_token& stop);

    Box& box() { return box_; }

    /// Expands a command's placeholders and runs it in the scratch folder. Its output is mixed into `error_output`.
    RunResult run(const Words& pattern);

    /// Compiles, and on success leaves the folders `built` and `source` in `target`, as a Program needs them.
    /// `shortcuts` are arguments that save time and change no meaning.
    Outcome build(const Layout& layout, const Words& shortcuts, const fs::path& target);

    /// The same for a package's program with a `build` or `run` script.
    Outcome build_by_script(const Source& source, const fs::path& target);

private:
    Outcome outcome_of(const RunResult& result, const std::vector<SourceFile>& files);
    void collect(const Layout& layout, const fs::path& target, Outcome& outcome);

    Turns::Turn turn_;
    const Language& language_;
    Isolation isolation_;
    RunLimits limits_;
    Box box_;
    Placeholders values_;
    std::stop_token stop_;
};

std::shared_ptr<const Program> make_program(const Language& language, const Toolchain& toolchain, bool debugging,
                                            const Outcome& outcome, std::shared_ptr<const CacheEntry> files);

}  // namespace grader
