#include "grader/strengthen/strengthen.hpp"

#include <fmt/core.h>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/batch/intake_options.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/output_options.hpp"
#include "grader/cli/search_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/explain/saving.hpp"
#include "grader/intake/intake.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/service/local_service.hpp"
#include "grader/strengthen/presentation.hpp"
#include "grader/strengthen/saving.hpp"

namespace grader {
namespace {

/// Reads them as `batch --problem` does, and returns a note for each file that is skipped.
std::vector<std::string> read_real_submissions(const std::string& path, const Problem& problem,
                                               const ProblemPathOptions& problem_path, const Languages& languages,
                                               const std::string& encoding, StrengthenOptions& options,
                                               const std::stop_token& stop) {
    LocalService service({problem_path.folders()}, stop);
    IntakeOptions reading = intake_options_for(service, "", languages, {});
    reading.problem = problem.id;
    reading.encoding = encoding;
    const Intake intake(path, reading, stop);
    const BatchManifest& manifest = intake.manifest();
    if (manifest.entries.empty()) throw InputError("usage", quote(path) + " holds no submission to this problem");
    for (const BatchEntry& entry : manifest.entries)
        options.submissions.emplace_back(entry.path, intake.source_of(entry));
    if (manifest.skipped.empty()) return {};
    return {fmt::format("{} of {} could not be used; `grader batch --dry-run` says why.",
                        count_in_words(manifest.skipped.size(), "file"), quote(path))};
}

}  // namespace

ExitCode strengthen_command(Arguments& arguments) {
    std::string name;
    std::string against;
    std::string save_folder;
    std::string report_file;
    StrengthenOptions options{.search = {.budget = std::chrono::seconds(20)}};
    ExplainOptions& search = options.search;
    SearchProgramOptions programs{search};
    ComparisonOptions comparison;
    EncodingOption encoding;
    ProblemPathOptions problem_path;
    EngineOptions engine_options;
    arguments.operand("PROBLEM", name, true, "An id, or the path of a folder or archive");
    arguments.duration("--budget", search.budget, "Time for the work, besides compiling (default: 20s)");
    arguments.number("--seed", search.seed, 0, (std::int64_t{1} << 53) - 1,
                     "Try the inputs that this seed gave before");
    programs.declare(arguments);
    arguments.flag("--ignore-tests", search.ignore_tests, "Start from the samples alone");
    arguments.option("--against", "PATH", against, "Also try the accepted submissions in this folder or archive");
    arguments.option("--save", "DIR", save_folder,
                     "Write the new tests there; in the problem's own folder, in its format");
    arguments.option("-o,--output", "FILE", report_file, "Also write a report, as .html or .json");
    declare_limits(arguments, search.judging.limits);
    arguments.declare(comparison, encoding, problem_path, engine_options);
    arguments.examples(
        "  grader strengthen ./sum -o report.html\n  grader strengthen ./sum --against class.zip --save ./sum");
    const Invocation& invocation =
        arguments.parse("Find wrong programs that the tests accept, and tests that reject them");

    const std::string extension = lower_extension_of(report_file);
    if (!report_file.empty() && extension != ".html" && extension != ".json")
        throw InputError("usage", "-o needs a name that ends in .html or .json");
    const Catalog catalog(problem_path.folders());
    const LoadOptions loading = programs.complete(comparison, encoding.name());
    const auto problem = catalog.load_id_or_path(name, loading);
    if (!save_folder.empty()) check_folder_for_tests(save_folder);
    Output report(report_file);

    Engine engine(engine_options.slots(), engine_options.isolation);
    std::vector<std::string> notes;
    if (!against.empty())
        notes = read_real_submissions(against, *problem, problem_path, engine.languages(), encoding.name(), options,
                                      invocation.stop);
    StatusLine status;
    options.on_progress = [&](std::string_view stage) { status.show(stage, true); };
    Strengthening result = strengthen(engine, problem, options, invocation.stop);
    status.clear();
    result.notes.insert(result.notes.end(), notes.begin(), notes.end());

    // What was found is worth printing even if it cannot be saved.
    ExitCode code = result.tests.empty() && result.disagreements.empty() ? exit_accepted : exit_rejected;
    try {
        if (!save_folder.empty() && !result.tests.empty()) save_tests(result, *problem, loading, save_folder);
    } catch (const Error& error) {
        result.notes.push_back(std::string("Nothing was saved: ") + error.what());
        code = exit_failed;
    }
    if (!report_file.empty()) {
        report.write(extension == ".html" ? strengthening_as_html(result) : strengthening_as_json(result) + "\n");
        report.commit();
    }
    print(invocation.json ? strengthening_as_json(result) + "\n" : strengthening_for_people(result));
    return code;
}

}  // namespace grader
