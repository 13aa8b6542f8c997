#include "grader/base/text.hpp"
#include "grader/cli/command.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/service_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/report/problem_text.hpp"

namespace grader {
namespace {

class ProblemsCommand : public Subcommand {
public:
    [[nodiscard]] std::string summary() const override { return "List the problems that can be judged"; }

    void declare(Arguments& arguments) override {
        problem_path_.declare(arguments);
        server_.declare(arguments);
    }

    ExitCode run(const Invocation& invocation) override {
        const auto client = server_.connect(invocation);
        const std::string document =
            client ? client->get(api_path("problems")) : problems_to_text(Catalog(problem_path_.folders()).list());
        print(invocation.json ? std::string(trim(document)) + "\n" : problems_for_people(document, output_style()));
        return exit_accepted;
    }

private:
    ProblemPathOptions problem_path_;
    ServerOptions server_;
};

}  // namespace

std::unique_ptr<Subcommand> make_problems_command() {
    return std::make_unique<ProblemsCommand>();
}

}  // namespace grader
