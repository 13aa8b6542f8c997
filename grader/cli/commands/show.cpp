#include "grader/base/text.hpp"
#include "grader/cli/command.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/service_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/report/problem_text.hpp"

namespace grader {
namespace {

class ShowCommand : public Subcommand {
public:
    [[nodiscard]] std::string summary() const override { return "Print a problem's statement with its examples"; }

    void declare(Arguments& arguments) override {
        arguments.operand("PROBLEM", problem_, true, "An id, or the path of a folder or archive");
        arguments.option("--lang", "CODE", language_, "The statement's language, such as en or ko (default: en)");
        problem_path_.declare(arguments);
        server_.declare(arguments);
    }

    ExitCode run(const Invocation& invocation) override {
        const std::string document = document_of_problem(invocation);
        print(invocation.json ? document + "\n" : problem_for_people(document, language_, output_style()));
        return exit_accepted;
    }

private:
    [[nodiscard]] std::string document_of_problem(const Invocation& invocation) const {
        const std::string language = language_.empty() ? "en" : language_;
        if (const auto daemon = server_.connect(invocation)) {
            return std::string(
                trim(daemon->get(api_path("problems", problem_) + http::query_text({{"language", language}}))));
        }
        const auto problem = Catalog(problem_path_.folders()).load_id_or_path(problem_, {.only_to_show = true});
        return problem_to_text(*problem, language);
    }

    std::string problem_;
    std::string language_;
    ProblemPathOptions problem_path_;
    ServerOptions server_;
};

}  // namespace

std::unique_ptr<Subcommand> make_show_command() {
    return std::make_unique<ShowCommand>();
}

}  // namespace grader
