#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/model/limits.hpp"
#include "grader/model/scoring_rules.hpp"
#include "grader/model/solution.hpp"
#include "grader/model/source.hpp"

namespace grader {

/// How output is compared with the answer when the problem has no checker.
struct Comparison {
    bool case_sensitive = true;
    bool space_change_sensitive = false;
    std::optional<double> absolute_tolerance;
    std::optional<double> relative_tolerance;
};

/// The arguments and exit codes of a checker, interactor or input validator.
enum class Protocol { Kattis, Testlib };

struct PackageProgram {
    Source source;
    Protocol protocol = Protocol::Kattis;
};

/// A call of one of Problem::generators, which prints an input.
struct GeneratorCall {
    std::size_t generator = 0;
    std::vector<std::string> args;
};

struct TestCase {
    std::string name;
    bool sample = false;

    /// The input is this file, else what `generation` prints, else `literal_input`.
    fs::path input;
    std::optional<GeneratorCall> generation;
    std::string literal_input;

    /// The answer is this file, else `literal_answer`, else what the reference prints.
    fs::path answer;
    std::optional<std::string> literal_answer;

    Comparison comparison;
    std::vector<std::string> args;  ///< For the submission.
    std::vector<std::string> checker_args;
    std::vector<std::vector<std::string>> validator_args;  ///< By validator; may be shorter than their list.
    std::vector<SourceFile> files;                         ///< Put in the submission's working folder.

    std::optional<bool> full_feedback;  ///< Whether a contestant who fails it may see it; if absent, as `sample`.
    std::string hint;                   ///< For a contestant who fails it.
};

/// An output that the problem's checking must accept, or must reject.
struct OutputExample {
    TestCase test;
    fs::path output;
    bool valid = false;
};

/// Files that the statement shows in place of a sample's own. Any may be empty.
struct ShownExample {
    std::string name;  ///< The sample's, which need not exist.
    fs::path input;
    fs::path output;
    fs::path interaction;
};

/// Where a problem comes from. Any of it may be empty.
struct Credits {
    std::string uuid;
    std::map<std::string, std::string> names;  ///< The problem's, by language.
    std::vector<std::string> authors;
    std::string source;
    std::string url;
    std::string license;
    std::string rights_owner;
};

struct Statement {
    std::string language;  ///< As in "en".
    std::string format;    ///< "md", "tex", "html", "txt" or "pdf".
    fs::path path;
};

/// Asks for the time limit to be the least multiple of `resolution` that is at least `factor` times the slowest run of
/// the solutions that must not time out.
struct TimeLimitRule {
    double factor = 5;
    Duration resolution = std::chrono::seconds(1);
};

/// The room that the solutions should leave on either side of the time limit, as factors.
struct TimeMargins {
    double below = 2;
    double above = 1.5;
};

/// A problem in any format, with no trace of which. Test data stays on disk; programs are read into memory.
struct Problem {
    std::string id;
    std::string name;
    fs::path directory;
    std::shared_ptr<const void> storage;  ///< Keeps `directory` alive if it was unpacked from an archive.
    std::vector<Statement> statements;
    std::vector<fs::path> attachments;  ///< Files for those who solve it, such as a testing tool.
    std::vector<ShownExample> shown_examples;
    Credits credits;
    std::map<std::string, std::string> constants;  ///< For {{name}} in statements and solutions: see with_constants.

    Limits limits;
    BuildLimits build_limits;
    TimeMargins time_margins;
    bool output_limit_stated = true;                  ///< If not, limits.output is raised to fit the answers.
    std::optional<TimeLimitRule> derived_time_limit;  ///< If set, limits.cpu is only a ceiling while it is derived.
    std::map<std::string, Allowance> allowances;      ///< By language family.
    std::vector<std::string> languages;               ///< The families permitted; empty for all.
    /// Files laid over a submission before it is built, by language family or "default".
    std::map<std::string, std::vector<SourceFile>> included_files;

    std::vector<TestCase> tests;  ///< In judging order; never empty.
    bool binary_data = false;     ///< Test data reaches programs byte for byte.
    bool grows_tests = false;     ///< Its tests are not the original ones, and large ones are added from its validator.
    std::optional<Scoring> scoring;  ///< Absent for a pass-fail problem.

    std::string input_file;       ///< If set, a submission finds the input in a file of this name too.
    std::string output_file;      ///< If set, what a submission writes to a file of this name is its output.
    bool may_write_files = true;  ///< If not, a submission cannot change its working folder.

    std::vector<PackageProgram> checkers;  ///< All must accept. With none, TestCase::comparison decides.
    std::optional<PackageProgram> interactor;
    unsigned max_passes = 1;
    Limits checker_limits{std::chrono::seconds(60), 2 * GiB, 8 * MiB};

    std::vector<PackageProgram> validators;
    std::vector<Source> generators;
    /// Calls that give a new input for each number put in place of "{seed}" in their arguments.
    std::vector<GeneratorCall> random_calls;
    std::optional<Source> reference;
    std::vector<Source> spare_references;  ///< The first that builds makes the answers, if the reference does not.
    std::vector<Solution> solutions;
    std::vector<TestCase> invalid_inputs;  ///< Some validator must reject each.
    std::vector<OutputExample> output_examples;

    std::vector<std::string> warnings;  ///< Repeated in every report.
    std::vector<std::string> remarks;   ///< For the setter: bent rules and unused parts that change no verdict.
};

struct ProblemSummary {
    std::string id;
    std::string name;
    std::string format;
    fs::path path;
    std::string fault;                     ///< Why its name could not be read, if so.
    std::vector<std::string> other_names;  ///< In its other languages.
};

/// Puts each constant in place of its {{name}}. Throws InputError if the text would grow by more than a source may
/// hold.
std::string with_constants(const std::string& text, const std::map<std::string, std::string>& constants);

/// Reads one of the problem's solutions, with its language, entry point and constants. Throws as read_source does.
Source read_solution(const Problem& problem, const Solution& solution);

}  // namespace grader
