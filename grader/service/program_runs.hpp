#pragma once

#include "grader/judge/engine.hpp"
#include "grader/model/job.hpp"
#include "grader/model/run_report.hpp"

namespace grader {

/// The work of a Run job: one compile, then runs on any inputs. Nothing passes from one run to the next. For one
/// thread at a time; it takes its own slots.
class ProgramRuns {
public:
    /// Stands in for Box::run, for a caller that watches or feeds the program. What the program prints must end up in
    /// the file that the command came with.
    using Launcher = std::function<RunResult(Box&, Command)>;

    /// Compiles. `job` has a RunTask, and must outlive this. A `problem` gives its limits, included files and file
    /// names, and `test` its arguments and files. Throws as Compiler::build does.
    ProgramRuns(Engine& engine, const Job& job, std::stop_token stop, const PreparedProblem* problem = nullptr,
                const TestCase& test = {});

    /// It grows with each run.
    [[nodiscard]] RunReport& report() { return report_; }
    [[nodiscard]] bool compiled() const { return program_ != nullptr; }

    const ProgramRun& run(const InlineTest& test, const Launcher& launcher = {});

    /// If the last run crashed, repeats it on `input` in a debugging build, and puts the cause in the report.
    void diagnose(const std::string& input);

private:
    Build build(bool debugging) const;
    Runner::Output execute(const std::string& input, const Launcher& launcher, bool alone);
    [[nodiscard]] Decision decide(const Runner::Output& ran, const InlineTest& test) const;

    Engine& engine_;
    const Source& source_;
    const RunTask& task_;
    const std::stop_token stop_;
    std::shared_ptr<Problem> problem_;  ///< With the one test whose arguments and files apply.
    std::shared_ptr<const Program> program_;
    std::optional<Runner> runner_;
    RunReport report_;
    RunResult last_;
    std::uint64_t output_room_ = 0;
};

/// Does a whole Run job. A failure of the host is a result with JE.
JobResult run_inline_tests(Engine& engine, const Job& job, const ProgressListener& listener,
                           const std::stop_token& stop);

/// After a run whose standard error went to `output`: keeps the end of that, where a runtime says why it died.
void keep_merged_errors(RunResult& result, int output);

/// Judge0's comparison: equal but for white space at the end of each line and of the whole.
bool same_lines(std::string_view expected, std::string_view output);

}  // namespace grader
