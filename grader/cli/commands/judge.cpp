#include "grader/cli/command.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/problem_and_file.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/judge/engine.hpp"
#include "grader/report/json.hpp"
#include "grader/report/text.hpp"

namespace grader {
namespace {

class JudgeCommand : public Subcommand {
public:
    [[nodiscard]] std::string summary() const override { return "Judge one submission"; }

    void declare(Arguments& arguments) override {
        operands_.declare(arguments);
        arguments.flag("--all", options_.all, "Run every test instead of stopping at the first failure");
        declare_limits(arguments, options_.limits);
        problem_path_.declare(arguments);
        engine_.declare(arguments);
    }

    ExitCode run(const Invocation& invocation) override {
        const Catalog catalog(problem_path_.folders());
        const auto problem = catalog.load_id_or_path(operands_.problem(catalog));
        const Source source = operands_.read();
        Engine engine(engine_.slots(), engine_.isolation);
        StatusLine status;
        const Report report = engine.judge(problem, source, options_, status.listener(), invocation.stop);
        status.clear();
        print(invocation.json ? report_to_text(report) + "\n" : report_for_people(report, output_style()));
        return exit_code_of(report);
    }

private:
    ProblemAndFile operands_;
    JudgeOptions options_;
    ProblemPathOptions problem_path_;
    EngineOptions engine_;
};

}  // namespace

std::unique_ptr<Subcommand> make_judge_command() {
    return std::make_unique<JudgeCommand>();
}

}  // namespace grader
