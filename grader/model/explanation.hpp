#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/model/report.hpp"
#include "grader/model/source.hpp"

namespace grader {

/// The bytes at which an output first departs from the expected one. A range is empty where its text has ended.
struct OutputMismatch {
    struct Range {
        std::uint64_t begin = 0;
        std::uint64_t end = 0;
    };

    Range expected;
    Range output;
};

/// An input on which a submission fails under the problem's real limits.
struct Counterexample {
    std::string input;
    std::string expected;
    std::string output;  ///< Empty for an interactive problem.
    std::string error_output;
    Verdict verdict = Verdict::WA;
    std::string message;                     ///< As a test's.
    bool validated = false;                  ///< The problem's validators accepted it.
    bool stored = false;                     ///< It is one of the problem's tests, unchanged.
    std::optional<OutputMismatch> mismatch;  ///< For a wrong answer that no checker ruled on.

    std::string origin;  ///< Where the failure was first seen, as in "test secret/7".
    std::uint64_t original_bytes = 0;
    std::size_t shrink_tries = 0;
    bool minimal = false;  ///< Shrinking ended because no change that it knows keeps the failure.
    std::string saved_as;  ///< The input's path, if it was written as a test.
};

/// The cause of a failure, as a debugging run showed it. It never changes a verdict.
struct Diagnosis {
    std::string kind;     ///< One of those in docs/schemas/explanation.schema.json, as in "index_out_of_range".
    std::string message;  ///< In plain words.
    std::string file;     ///< One of the submission's files; empty, as are the next two, if the place is unknown.
    std::optional<std::size_t> line;
    std::string source_line;
};

struct CompilerWarning {
    std::string file;
    std::size_t line = 0;
    std::string message;
    std::string source_line;

    bool operator==(const CompilerWarning&) const = default;
};

/// A line where a program that timed out spent its time.
struct HotLine {
    std::string file;
    std::size_t line = 0;
    std::string source_line;
    double share = 0;        ///< Of the measured time.
    std::uint64_t runs = 0;  ///< Of its statements and conditions in that time.
};

/// High: a proven fix changes the line. Medium: the evidence singles it out. Low: it only ranks above the rest.
enum class Confidence { Low, Medium, High };

struct Suspect {
    std::string file;
    std::size_t line = 0;
    std::string source_line;
    Confidence confidence = Confidence::Low;
};

/// A few edits with which the rebuilt program passed every test and agreed with the reference on new inputs.
struct Fix {
    /// Whole lines, without the last line end. `after` is empty if they are deleted.
    struct Edit {
        std::string file;
        std::size_t line = 0;
        std::string before;
        std::string after;
    };

    std::vector<Edit> edits;
    std::vector<SourceFile> files;  ///< The whole corrected source, in UTF-8.
    std::string patch;              ///< A unified diff of the file's own bytes; empty if no diff can describe them.
    std::size_t tests_passed = 0;
    std::size_t inputs_passed = 0;
};

/// What was tried to rank the lines and to find a fix.
struct FixSearchSummary {
    std::uint64_t seed = 0;
    std::size_t variants = 0;
    bool exhausted = false;  ///< It ran out of variants, not of time.
    bool withheld = false;   ///< It found a fix, which was not to be shown.
    Duration wall{};
};

/// What was tried once every stored test had passed.
struct SearchSummary {
    std::uint64_t seed = 0;
    std::size_t generated = 0;  ///< These two count the inputs that the submission ran on.
    std::size_t mutated = 0;
    std::size_t discarded = 0;  ///< Repeated, invalid, or too much for the reference.
    Duration wall{};

    [[nodiscard]] std::size_t tried() const { return generated + mutated; }
};

struct TimedTest {
    std::string name;
    std::uint64_t input_bytes = 0;
    Duration cpu{};
    Verdict verdict = Verdict::AC;
};

/// A judgement and what lies behind it. docs/schemas/explanation.schema.json describes it as JSON.
struct Explanation {
    Report report;
    std::optional<Counterexample> counterexample;
    std::optional<Diagnosis> diagnosis;
    std::vector<CompilerWarning> warnings;
    std::vector<HotLine> hot_lines;
    std::vector<Suspect> suspects;  ///< Likeliest first.
    std::optional<Fix> fix;
    std::optional<FixSearchSummary> fix_search;
    std::optional<SearchSummary> search;
    std::vector<TimedTest> growth;   ///< After a timeout: some of the tests, by input size.
    std::vector<std::string> notes;  ///< What could not be done, and why.

    [[nodiscard]] bool found_failure() const { return !report.solved() || counterexample.has_value(); }
};

}  // namespace grader
