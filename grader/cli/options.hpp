#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/cli/arguments.hpp"
#include "grader/model/limits.hpp"
#include "grader/model/report.hpp"
#include "grader/sandbox/run.hpp"

/// Flags that several commands share.
namespace grader {

/// --problems
struct ProblemPathOptions {
    std::vector<std::string> given;

    void declare(Arguments& arguments);
    [[nodiscard]] std::vector<fs::path> folders() const { return {given.begin(), given.end()}; }
};

/// --encoding
class EncodingOption {
public:
    void declare(Arguments& arguments);

    /// The flag's, or else the one in the user's settings.yaml; empty if neither states one.
    [[nodiscard]] std::string name() const;

private:
    std::string given_;
};

/// -j and --isolation
struct EngineOptions {
    std::optional<std::int64_t> jobs;
    std::optional<Isolation> isolation;

    void declare(Arguments& arguments, int least_jobs = 1);
    [[nodiscard]] unsigned slots() const;
};

/// --time, --memory and --output-limit
void declare_limits(Arguments& arguments, LimitOverrides& limits);

ExitCode exit_code_of(const Report& report);

}  // namespace grader
