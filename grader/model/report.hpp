#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/error.hpp"
#include "grader/model/limits.hpp"
#include "grader/model/verdict.hpp"

namespace grader {

/// A part of a text that may be long: its start, unless a difference lies further on.
struct Excerpt {
    struct Start {
        std::uint64_t line = 1;
        bool inside_line = false;
    };

    std::string text;
    bool truncated = false;                 ///< More follows.
    std::optional<Start> start;             ///< Absent if nothing comes before.
    std::optional<std::size_t> difference;  ///< The byte of `text` at which the output and the answer part.
};

/// What a person needs to see of a failed test.
struct FailureDetail {
    Excerpt input;
    Excerpt expected;
    Excerpt output;
    Excerpt error_output;
};

struct TestResult {
    std::string name;
    bool sample = false;
    Verdict verdict = Verdict::Skipped;  ///< The figures of a skipped test mean nothing.
    Duration cpu{};
    Duration wall{};
    std::uint64_t memory = 0;
    std::string message;
    std::string team_message;                ///< What the checker wrote for the contestant's eyes.
    std::optional<double> score;             ///< As the checker gave it.
    std::optional<double> score_multiplier;  ///< Likewise, as a share of the test's maximum.
    std::optional<FailureDetail> detail;     ///< Kept for the first few failures.
    std::string hint;                        ///< This and the next are the TestCase's, for a failed test.
    std::optional<bool> full_feedback;

    [[nodiscard]] bool failed() const { return verdict != Verdict::AC && verdict != Verdict::Skipped; }
};

struct GroupResult {
    std::string name;
    Verdict verdict = Verdict::Skipped;
    double score = 0;
    std::optional<double> max_score;
};

struct CompileResult {
    bool ok = false;
    bool cached = false;
    std::string toolchain;  ///< As in "g++ 12.2.0".
    std::string command;    ///< How it was built.
    Duration wall{};
    std::string log;
};

/// The outcome of one judgement. docs/schemas/report.schema.json describes it as JSON.
struct Report {
    struct ProblemInfo {
        std::string id;
        std::string name;
        std::string digest;
    };
    struct SubmissionInfo {
        std::string name;
        std::string language;
        std::string digest;
    };

    struct Refusal {
        std::string code;
        Scope scope = Scope::Submission;
    };

    std::string id;
    std::string judged_at;
    ProblemInfo problem;
    SubmissionInfo submission;
    Verdict verdict = Verdict::JE;
    std::string message;  ///< The cause of a JE.
    double score = 0;
    std::optional<double> max_score = 100;  ///< Absent if unbounded.
    std::size_t passed = 0;
    std::size_t total = 0;
    Duration cpu{};
    std::uint64_t memory = 0;
    Limits limits;
    std::string isolation;
    std::string accounting;
    std::optional<CompileResult> compile;  ///< Absent for a ready-made executable.
    std::vector<TestResult> tests;
    std::optional<std::vector<GroupResult>> groups;  ///< Present for a scored problem.
    std::vector<std::string> hints;                  ///< Likely causes of a failure, in plain words.
    std::vector<std::string> warnings;

    std::optional<std::string> worker;  ///< Present if a daemon or worker judged it.
    std::optional<std::string> batch;   ///< These three are present if it came from a batch.
    std::optional<std::string> participant;
    std::optional<std::string> path;
    /// Present if a queued job turned out not to be judgeable. The verdict is then JE, and `message` is the error's.
    std::optional<Refusal> refusal;

    /// Accepted, with the full score where there is one.
    [[nodiscard]] bool solved() const { return verdict == Verdict::AC && (!max_score || score >= *max_score - 1e-6); }

    /// Null if there is none.
    [[nodiscard]] const TestResult* first_failure() const {
        for (const TestResult& test : tests) {
            if (test.failed()) return &test;
        }
        return nullptr;
    }
};

}  // namespace grader
