#pragma once

#include <memory>
#include <optional>

#include "grader/base/cache.hpp"
#include "grader/compile/compiler.hpp"
#include "grader/judge/prepared_problem.hpp"
#include "grader/model/progress.hpp"
#include "grader/sandbox/pool.hpp"

namespace grader {

struct JudgeOptions {
    bool all = false;  ///< Run every test; never changes the verdict or the score.
    LimitOverrides limits;
    unsigned tests_at_once = 0;       ///< 0 for every slot. A caller that keeps the slots busy itself passes 1.
    std::size_t sources_to_come = 1;  ///< See BuildOptions.
};

struct ValidatorBuild {
    std::shared_ptr<const Program> program;  ///< Null if this host lacks its language.
    std::string warning;                     ///< Says so, in that case.
};

/// Why a program cannot be built on this host, if that is what the error says; else empty.
std::string lacking_language(const Error& error);

/// Whether an error lies with the grader or the machine, rather than with a problem or a lacking language.
bool is_host_failure(const Error& error);

/// The one way from a problem and a submission to a report. Thread-safe: concurrent judgements share its slots.
class Engine {
public:
    /// Throws as Pool and Languages::load do.
    explicit Engine(unsigned slots, std::optional<Isolation> isolation = std::nullopt);

    /// Generates, validates and answers what the cache lacks. Throws Error, naming the program, if one of the problem's
    /// own programs fails; that is never cached. A time limit in `overrides` spares deriving one.
    std::shared_ptr<const PreparedProblem> prepare(const std::shared_ptr<const Problem>& problem,
                                                   const ProgressListener& listener, const std::stop_token& stop,
                                                   const LimitOverrides& overrides = {});

    /// Throws InputError if the submission cannot be used, and Interrupted. Any other failure is a report with JE.
    Report judge(const std::shared_ptr<const Problem>& problem, const Source& submission, const JudgeOptions& options,
                 const ProgressListener& listener, const std::stop_token& stop);

    /// Builds a submission with the files that the problem includes in it, within Problem::build_limits.
    Build build_submission(const Problem& problem, const Source& submission, BuildOptions options,
                           const std::stop_token& stop);

    /// Builds one of a problem's own programs. Throws Error, naming it as `role` ("generator"), if it does not compile.
    std::shared_ptr<const Program> build_package_program(const Source& source, std::string_view role,
                                                         const std::stop_token& stop);

    /// Likewise for an input validator. It only guards the data, so a problem is judged without one that cannot run.
    ValidatorBuild build_validator(const Source& source, const std::stop_token& stop);

    /// Likewise for Problem::reference, which is built as a submission is.
    std::shared_ptr<const Program> build_reference(const Problem& problem, const std::stop_token& stop);

    Pool& pool() { return pool_; }
    Cache& cache() { return cache_; }
    Compiler& compiler() { return compiler_; }
    [[nodiscard]] const Languages& languages() const { return languages_; }

private:
    Languages languages_;
    Cache cache_;
    Pool pool_;
    Compiler compiler_;
};

}  // namespace grader
