#include "grader/explain/explain.hpp"

#include <fmt/core.h>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/comparison_options.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/problem_and_file.hpp"
#include "grader/cli/search_options.hpp"
#include "grader/cli/store_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/explain/saving.hpp"
#include "grader/report/explanation_json.hpp"
#include "grader/report/explanation_text.hpp"
#include "grader/report/own_paths.hpp"

namespace grader {
namespace {

ExplainListener explain_status(StatusLine& status) {
    return [&status, judging = status.listener()](const ExplainProgress& progress) {
        using Stage = ExplainProgress::Stage;
        switch (progress.stage) {
            case Stage::Judging:
                if (judging) judging(*progress.judging);
                return;
            case Stage::Searching:
                return status.show(fmt::format("Searching: {} inputs tried", progress.tried), progress.tried == 0);
            case Stage::Shrinking:
                return status.show(
                    fmt::format("Shrinking: {} after {} tries", format_size(progress.input_bytes), progress.tried));
            case Stage::Timing:
                return status.show("Timing the tests", true);
            case Stage::Diagnosing:
                return status.show("Running a debugging build", true);
            case Stage::Fixing:
                return status.show(fmt::format("Looking for a fix: {} changes tried", progress.tried),
                                   progress.tried == 0);
        }
    };
}

class ExplainCommand {
public:
    ExitCode run(Arguments& arguments) {
        operands_.declare(arguments);
        arguments.parsed(
            "--budget", "TIME", [this](const std::string& text) { options_.budget = parse_duration(text, "--budget"); },
            "Time for each of searching, shrinking and fixing (default: 10s)");
        arguments.number("--seed", seed_, 0, (std::int64_t{1} << 53) - 1, "Repeat the search that had this seed");
        programs_.declare(arguments);
        arguments.flag("--ignore-tests", options_.ignore_tests,
                       "Search from the generators alone, even if a stored test fails");
        arguments.option("--save", "DIR", save_folder_, "Write the failing input and its answer there, as a test");
        arguments.flag("--no-fix", options_.withhold_fix, "Name the lines at fault, but withhold the fix");
        arguments.option("--patch", "FILE", patch_file_, "Write the fix there, as a unified diff");
        arguments.flag("--all", options_.judging.all, "Run every test instead of stopping at the first failure");
        declare_limits(arguments, options_.judging.limits);
        comparison_.declare(arguments);
        problem_path_.declare(arguments);
        engine_.declare(arguments);
        store_.declare(arguments);
        arguments.examples(
            "  grader explain 1103 my.cpp\n"
            "  grader explain ./tests my.py --reference slow.py --generator gen.py --save ./tests");
        const Invocation& invocation = arguments.parse("Find a small failing input, the faulty line and a fix");

        const Catalog catalog(problem_path_.folders());
        const LoadOptions loading = programs_.complete(comparison_, operands_.encoding());
        const auto problem = catalog.load_id_or_path(operands_.problem(catalog), loading);
        const Source source = operands_.read();
        if (!save_folder_.empty()) check_folder_for_tests(save_folder_);
        std::optional<AtomicFile> patch;
        if (!patch_file_.empty()) open_patch(patch, source);
        if (seed_) options_.seed = static_cast<std::uint64_t>(*seed_);

        Engine engine(engine_.slots(), engine_.isolation);
        StatusLine status;
        Explanation explanation = explain(engine, problem, source, options_, explain_status(status), invocation.stop);
        status.clear();
        store_.keep(explanation.report, source);
        const bool saved = save_folder_.empty() || save(explanation);
        if (patch) write_patch(explanation, *patch);
        if (!invocation.json) {
            const fs::path folder = folder_of_source(operands_.file());
            explanation.report = with_own_paths(explanation.report, source, folder);
            for (CompilerWarning& warning : explanation.warnings) warning.file = folder / warning.file;
        }
        print(invocation.json ? explanation_to_text(explanation) + "\n"
                              : explanation_for_people(explanation, output_style()));
        if (!saved || explanation.report.verdict == Verdict::JE) return exit_failed;
        return explanation.found_failure() ? exit_rejected : exit_accepted;
    }

private:
    /// False if writing failed; the explanation is still worth printing.
    bool save(Explanation& explanation) const {
        if (!explanation.counterexample) {
            explanation.notes.emplace_back("Nothing was saved, since there is no counterexample.");
            return true;
        }
        try {
            explanation.counterexample->saved_as = save_as_test(*explanation.counterexample, save_folder_).string();
            return true;
        } catch (const Error& error) {
            explanation.notes.push_back(std::string("Nothing was saved: ") + error.what());
            return false;
        }
    }

    void open_patch(std::optional<AtomicFile>& patch, const Source& source) const {
        if (options_.withhold_fix)
            throw InputError("usage", "--patch writes the fix that --no-fix withholds: give only one of them");
        const fs::path folder = fs::is_directory(operands_.file()) ? operands_.file() : operands_.file().parent_path();
        for (const SourceFile& file : source.files) {
            if (std::error_code absent; !fs::equivalent(patch_file_, folder / file.path, absent)) continue;
            throw InputError("usage",
                             "--patch would overwrite your program " + quote(patch_file_) + ": name another file");
        }
        try {
            patch.emplace(patch_file_);
        } catch (const Error& error) {
            throw InputError("unwritable_output", error.what());
        }
    }

    static void write_patch(Explanation& explanation, AtomicFile& file) {
        if (explanation.fix && !explanation.fix->patch.empty()) {
            file.write(explanation.fix->patch);
            return file.commit();
        }
        explanation.notes.emplace_back(
            explanation.fix ? "No patch was written, since a diff cannot describe this file: save it as UTF-8."
                            : "No patch was written, since there is no fix.");
    }

    ProblemAndFile operands_;
    ExplainOptions options_;
    SearchProgramOptions programs_{options_};
    std::optional<std::int64_t> seed_;
    std::string save_folder_;
    std::string patch_file_;
    ComparisonOptions comparison_;
    ProblemPathOptions problem_path_;
    EngineOptions engine_;
    StoreOptions store_;
};

}  // namespace

ExitCode explain_command(Arguments& arguments) {
    return ExplainCommand().run(arguments);
}

}  // namespace grader
