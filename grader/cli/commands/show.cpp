#include "grader/base/text.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/options.hpp"
#include "grader/cli/service_options.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/report/problem_text.hpp"

namespace grader {

ExitCode show_command(Arguments& arguments) {
    std::string name;
    std::string language;
    ProblemPathOptions problem_path;
    ServerOptions server;
    arguments.operand("PROBLEM", name, true, "An id, or the path of a folder or archive");
    arguments.option("--lang", "CODE", language, "The statement's language, such as en or ko (default: en)");
    arguments.declare(problem_path, server);
    const Invocation& invocation = arguments.parse("Print a problem's statement with its examples");

    const std::string wanted = language.empty() ? "en" : language;
    std::string document;
    if (const auto daemon = server.connect(invocation)) {
        document = trim(daemon->get(api_path("problems", name) + http::query_text({{"language", wanted}})));
    } else {
        const auto found = Catalog(problem_path.folders()).load_id_or_path(name, {.only_to_show = true});
        document = problem_to_text(*found, wanted);
    }
    print(invocation.json ? document + "\n" : problem_for_people(document, language, output_style()));
    return exit_accepted;
}

}  // namespace grader
