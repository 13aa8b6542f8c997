#pragma once

#include "grader/model/explanation.hpp"

namespace grader {

/// A program's run on one input.
struct ProgramRun {
    Verdict verdict = Verdict::AC;
    std::string message;
    Excerpt output;
    Excerpt error_output;
    std::optional<int> exit_code;  ///< Absent if a signal ended it.
    std::optional<int> signal;
    Duration cpu{};
    Duration wall{};
    std::uint64_t memory = 0;
};

/// The outcome of a Run job. docs/schemas/run.schema.json describes it as JSON.
struct RunReport {
    Verdict verdict = Verdict::AC;  ///< That of the first test that failed, or CE or JE.
    std::string message;            ///< The cause of a JE.
    std::string language;
    std::optional<CompileResult> compile;
    Limits limits;
    std::optional<Duration> wall_limit;  ///< Absent while someone types the input.
    std::vector<ProgramRun> tests;       ///< Empty after CE or JE.
    std::optional<Diagnosis> diagnosis;
    std::vector<std::string> warnings;
};

}  // namespace grader
