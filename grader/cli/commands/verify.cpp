#include <fmt/core.h>

#include <algorithm>

#include "grader/cli/options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/verify/presentation.hpp"

namespace grader {
namespace {

class VerifyCommand : public Subcommand {
public:
    [[nodiscard]] std::string summary() const override {
        return "Check a problem's inputs, and the verdicts of its solutions";
    }

    void declare(Arguments& arguments) override {
        arguments.operands("PROBLEM", names_,
                           "Ids, or paths of folders or archives (default: all on the problem path)");
        arguments.flag("--all", options_.all, "Run every solution on every test, even where fewer would do");
        declare_limits(arguments, options_.limits);
        problem_path_.declare(arguments);
        engine_options_.declare(arguments);
        arguments.examples("  grader verify 1103\n  grader verify ./contest/a ./contest/b.zip");
    }

    ExitCode run(const Invocation& invocation) override {
        const Catalog catalog(problem_path_.folders());
        // A mistyped name is the user's mistake, to be told at once; a package that does not load is a finding.
        for (const std::string& name : names_) {
            std::error_code unreadable;
            if (!catalog.contains(name) && !fs::exists(name, unreadable)) std::ignore = catalog.load_id_or_path(name);
        }
        if (names_.empty()) {
            for (const ProblemSummary& problem : catalog.list()) names_.push_back(problem.id);
            fmt::print(stderr, "Verifying all {} problems on the problem path; 'grader verify .' checks this folder.\n",
                       names_.size());
        }

        Engine engine(engine_options_.slots(), engine_options_.isolation);
        std::vector<Verification> verifications;
        std::size_t faulty = 0;
        for (const std::string& name : names_) {
            Verification verification = verify(engine, catalog, name, invocation.stop);
            faulty += verification.ok() ? 0 : 1;
            if (invocation.json) {
                verifications.push_back(std::move(verification));
            } else {
                print(verification_for_people(verification, output_style()) + (names_.size() > 1 ? "\n" : ""));
            }
        }
        if (invocation.json) {
            print(verifications_as_json(verifications) + "\n");
        } else if (names_.size() > 1) {
            print(fmt::format("{} of {} problems are OK\n", names_.size() - faulty, names_.size()));
        }
        return faulty == 0 ? exit_accepted : exit_rejected;
    }

private:
    Verification verify(Engine& engine, const Catalog& catalog, const std::string& name, const std::stop_token& stop) {
        std::shared_ptr<const Problem> problem;
        try {
            problem = catalog.load_id_or_path(name);
        } catch (const InputError& error) {
            return {.id = name, .faults = {error.what()}};
        }
        StatusLine status;
        VerifyOptions options = options_;
        options.on_progress = [&](std::string_view stage, std::size_t done, std::size_t total) {
            status.show(fmt::format("{}: {} {}", problem->id, stage, progress_bar(done, total)), done == 0);
        };
        return verify_problem(engine, problem, options, stop);
    }

    std::vector<std::string> names_;
    VerifyOptions options_;
    ProblemPathOptions problem_path_;
    EngineOptions engine_options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_verify_command() {
    return std::make_unique<VerifyCommand>();
}

}  // namespace grader
