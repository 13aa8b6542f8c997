#include "grader/base/text.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/service_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/report/problem_text.hpp"

namespace grader {

ExitCode problems_command(Arguments& arguments) {
    ProblemPathOptions problem_path;
    ServerOptions server;
    arguments.declare(problem_path, server);
    const Invocation& invocation = arguments.parse("List the problems that can be judged");

    const auto client = server.connect(invocation);
    const std::string document =
        client ? client->get(api_path("problems")) : problems_to_text(Catalog(problem_path.folders()).list());
    print(invocation.json ? std::string(trim(document)) + "\n" : problems_for_people(document, output_style()));
    return exit_accepted;
}

}  // namespace grader
