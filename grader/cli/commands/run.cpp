#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/cli/console.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/problem_and_file.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/cli/watch.hpp"
#include "grader/codec/run.hpp"
#include "grader/compile/neighbours.hpp"
#include "grader/judge/clean_data.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/report/explanation_text.hpp"
#include "grader/report/own_paths.hpp"
#include "grader/report/run_text.hpp"
#include "grader/service/program_runs.hpp"

namespace grader {
namespace {

constexpr std::size_t max_run_input_bytes = GiB;

/// A file that was saved on Windows is read as a problem's test would be. Any other stays as it is.
std::string read_input_file(const fs::path& path) {
    std::string bytes = read_file(path, max_run_input_bytes);
    const Fd file = sealed_file(bytes);
    const DataFlaws flaws = find_flaws(file.get());
    if (!flaws.from_windows()) return bytes;
    const TempDir folder;
    write_clean_copy(file.get(), flaws, folder.path() / "input");
    return read_file(folder.path() / "input", 2 * max_run_input_bytes);
}

/// By its whole name, or by its last part if no other test has that.
std::size_t index_of_test(const Problem& problem, const std::string& name) {
    Words names;
    std::vector<std::size_t> fitting;
    for (const TestCase& test : problem.tests) {
        if (test.name == name) return names.size();
        if (test.name.ends_with("/" + name)) fitting.push_back(names.size());
        names.push_back(test.name);
    }
    if (fitting.size() == 1) return fitting[0];
    if (!fitting.empty()) {
        throw InputError("unknown_test", fmt::format("{} may mean {} or {}", quote(name), quote(names[fitting[0]]),
                                                     quote(names[fitting[1]])));
    }
    throw InputError("unknown_test", fmt::format("problem {} has no test {}; its tests are {}", problem.id, quote(name),
                                                 shorten(join(names, ", "), 400)));
}

void tell(const std::string& text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

class RunCommand {
public:
    ExitCode run(Arguments& arguments) {
        arguments.operand("FILE", file_, true, "A source file, a folder of them, or a native executable");
        arguments.option("--input", "FILE", input_file_, "The program's input (default: standard input)");
        arguments.option("--problem", "PROBLEM", problem_name_, "Run under this problem's limits");
        arguments.option("--test", "NAME", test_name_, "Take the input of this test of the problem");
        arguments.flag("--watch", watch_, "Run again each time the file is saved, until Ctrl-C");
        arguments.option("--lang", "ID", language_, "The language, such as cpp20 or pypy3 (default: from the file)");
        declare_limits(arguments, job_.limits);
        arguments.declare(encoding_, problem_path_, engine_options_);
        arguments.examples(
            "  grader run my.cpp\n"
            "  grader run my.py --input big.txt --time 10s\n"
            "  grader run 1103.cpp --problem 1103 --test sample/1 --watch");
        const Invocation& invocation = arguments.parse("Run a program once, on an input of your own");

        if (watch_ && invocation.json)
            throw InputError("usage", "--watch runs many times, so it cannot go with --json");
        if (input_file_ == "-" || input_file_ == "/dev/stdin") input_file_.clear();
        if (!test_name_.empty() && !input_file_.empty()) throw InputError("usage", "give --test or --input, not both");
        if (!watch_) job_.source = read();
        engine_.emplace(engine_options_.slots(), engine_options_.isolation);
        load_problem(invocation.stop);
        if (!watch_) return run_once(invocation);
        const auto work = [&](const Source& source) {
            job_.source = source;
            run_once(invocation);
        };
        watch_source(
            file_, [this] { return read(); }, work, true, invocation.stop);
    }

private:
    [[nodiscard]] Source read() const {
        Source source = read_source(file_);
        source.language = language_;
        source.encoding = encoding_.name();
        add_neighbours(source, file_, Languages::load());
        return source;
    }

    /// With the user's own paths in its messages.
    [[nodiscard]] RunReport as_typed(RunReport report) const {
        const fs::path folder = folder_of_source(file_);
        if (report.compile) report.compile->log = with_own_paths(report.compile->log, job_.source, folder);
        for (ProgramRun& test : report.tests)
            test.error_output.text = with_own_paths(test.error_output.text, job_.source, folder);
        return report;
    }

    /// Its tests are prepared only if one is wanted, or the time limit comes from them.
    void load_problem(const std::stop_token& stop) {
        if (problem_name_.empty() && test_name_.empty()) return;
        const Catalog catalog(problem_path_.folders());
        if (problem_name_.empty()) {
            const std::optional<std::string> shown = catalog.id_in_path(file_);
            if (!shown) throw InputError("usage", "--test needs --problem, since " + quote(file_) + " shows none");
            problem_name_ = problem_shown_by(file_, shown);
        }
        const std::shared_ptr<const Problem> problem = catalog.load_id_or_path(problem_name_, LoadOptions());
        if (!test_name_.empty() && problem->interactor) {
            throw InputError("usage", fmt::format("problem {} is interactive, so its tests are not the program's "
                                                  "input; leave out --test and type the interactor's part",
                                                  problem->id));
        }
        if (!test_name_.empty()) test_ = index_of_test(*problem, test_name_);
        StatusLine status;
        problem_ =
            test_ || problem->derived_time_limit
                ? engine_->prepare(problem, status.listener(), stop, job_.limits)
                : std::make_shared<PreparedProblem>(PreparedProblem{.problem = problem, .limits = problem->limits});
    }

    /// Nothing if standard input is to be passed on as it comes.
    std::optional<std::string> whole_input(const std::stop_token& stop) {
        if (test_) return read_file(problem_->tests[*test_].input, max_run_input_bytes);
        if (!input_file_.empty()) return read_input_file(input_file_);
        struct stat given {};
        const bool is_file = fstat(STDIN_FILENO, &given) == 0 && S_ISREG(given.st_mode);
        const bool goes_to_file = problem_ && !problem_->problem->input_file.empty();
        const bool typed = isatty(STDIN_FILENO) == 1;
        if (!is_file && !goes_to_file && (typed || !watch_)) return std::nullopt;
        if (typed) tell("Type the input, and end it with Ctrl-D.\n");
        if (typed || !standard_input_) standard_input_ = read_standard_input(max_run_input_bytes, stop);
        return standard_input_;
    }

    ExitCode run_once(const Invocation& invocation) {
        const std::optional<std::string> input = whole_input(invocation.stop);
        StatusLine status;
        status.show("Compiling");
        ProgramRuns runs(*engine_, job_, invocation.stop, problem_.get(),
                         test_ ? problem_->problem->tests[*test_] : TestCase());
        status.clear();
        RunReport& report = runs.report();
        const Style style{status.enabled()};

        const bool prints_to_file = problem_ && !problem_->problem->output_file.empty();
        const auto opens_input = [](const SourceFile& file) { return has_text(file.content, "dev/stdin"); };
        Console console(
            {!input, !invocation.json && !prints_to_file, std::ranges::any_of(job_.source.files, opens_input)},
            invocation.stop);
        if (console.is_typed()) report.wall_limit.reset();
        if (runs.compiled()) {
            if (console.is_typed()) tell(style.dim("Running. Ctrl-D ends the input, and Ctrl-C stops.") + "\n");
            const auto launcher = [&](Box& box, Command command) { return console.run(box, std::move(command)); };
            const ProgramRun& ran = runs.run({input.value_or("")}, launcher);
            if (!invocation.json && prints_to_file)
                print(isatty(STDOUT_FILENO) == 1 ? printable(ran.output.text) : ran.output.text);
        }
        if (!invocation.json) tell((console.left_line_open() ? "\n" : "") + run_for_people(as_typed(report), style));

        const std::size_t warnings_told = report.warnings.size();
        if (const auto& given = input ? input : console.input();
            runs.compiled() && report.verdict != Verdict::AC && given) {
            status.show("Looking for the cause", true);
            runs.diagnose(*given);
            status.clear();
        }
        if (invocation.json) {
            print(run_to_text(report) + "\n");
        } else if (report.diagnosis) {
            Explanation found{.report = {.verdict = report.verdict}};
            found.diagnosis = report.diagnosis;
            tell(findings_for_people(found, style));
        } else if (report.warnings.size() > warnings_told) {
            tell(style.bold("Warning: ") + printable(report.warnings.back()) + "\n");
        }
        return report.verdict == Verdict::AC ? exit_accepted : exit_rejected;
    }

    std::string file_;
    std::string input_file_;
    std::string problem_name_;
    std::string test_name_;
    std::string language_;
    bool watch_ = false;
    EncodingOption encoding_;
    ProblemPathOptions problem_path_;
    EngineOptions engine_options_;
    Job job_{.task = RunTask()};

    std::optional<Engine> engine_;
    std::shared_ptr<const PreparedProblem> problem_;
    std::optional<std::size_t> test_;
    std::optional<std::string> standard_input_;  ///< Kept for each run of --watch.
};

}  // namespace

ExitCode run_command(Arguments& arguments) {
    return RunCommand().run(arguments);
}

}  // namespace grader
