#include <fmt/core.h>

#include <algorithm>

#include "grader/cli/options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/strengthen/bounds.hpp"
#include "grader/verify/presentation.hpp"

namespace grader {
namespace {

Verification verify_named(Engine& engine, const Catalog& catalog, const std::string& name, VerifyOptions options,
                          const std::stop_token& stop) {
    std::shared_ptr<const Problem> problem;
    try {
        problem = catalog.load_id_or_path(name);
    } catch (const InputError& error) {
        return {.id = name, .faults = {error.what()}};
    }
    StatusLine status;
    options.on_progress = [&](std::string_view stage, std::size_t done, std::size_t total) {
        status.show(fmt::format("{}: {} {}", problem->id, stage, progress_bar(done, total)), done == 0);
    };
    Verification verification = verify_problem(engine, problem, options, stop);
    const auto prepared = std::exchange(verification.prepared, nullptr);
    if (!verification.ok()) return verification;
    options.on_progress("looking for the bounds", 0, 1);
    std::ranges::move(strengthening::warnings_of_unreached_bounds(engine, prepared, options.limits, stop),
                      std::back_inserter(verification.warnings));
    return verification;
}

}  // namespace

ExitCode verify_command(Arguments& arguments) {
    std::vector<std::string> names;
    VerifyOptions options;
    ProblemPathOptions problem_path;
    EngineOptions engine_options;
    arguments.operands("PROBLEM", names, "Ids, or paths of folders or archives (default: all on the problem path)");
    arguments.flag("--all", options.all, "Run every solution on every test, even where fewer would do");
    declare_limits(arguments, options.limits);
    arguments.declare(problem_path, engine_options);
    arguments.examples("  grader verify 1103\n  grader verify ./contest/a ./contest/b.zip");
    const Invocation& invocation = arguments.parse("Check a problem's inputs, and the verdicts of its solutions");

    const Catalog catalog(problem_path.folders());
    // A mistyped name is the user's mistake, to be told at once; a package that does not load is a finding.
    for (const std::string& name : names) {
        std::error_code unreadable;
        if (!catalog.contains(name) && !fs::exists(name, unreadable)) std::ignore = catalog.load_id_or_path(name);
    }
    if (names.empty()) {
        for (const ProblemSummary& problem : catalog.list()) names.push_back(problem.id);
        fmt::print(stderr, "Verifying all {} problems on the problem path; 'grader verify .' checks this folder.\n",
                   names.size());
    }

    Engine engine(engine_options.slots(), engine_options.isolation);
    std::vector<Verification> verifications;
    std::size_t faulty = 0;
    for (const std::string& name : names) {
        Verification verification = verify_named(engine, catalog, name, options, invocation.stop);
        faulty += verification.ok() ? 0 : 1;
        if (invocation.json) {
            verifications.push_back(std::move(verification));
        } else {
            print(verification_for_people(verification, output_style()) + (names.size() > 1 ? "\n" : ""));
        }
    }
    if (invocation.json) {
        print(verifications_as_json(verifications) + "\n");
    } else if (names.size() > 1) {
        print(fmt::format("{} of {} problems are OK\n", names.size() - faulty, names.size()));
    }
    return faulty == 0 ? exit_accepted : exit_rejected;
}

}  // namespace grader
